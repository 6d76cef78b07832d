import { readStats } from "@/lib/catalogue/stats";
import { currentContext } from "@/lib/platform/current-context";
import { siteUrl } from "@/lib/platform/links";
import { sitemapNames, sitemapResponse } from "../sitemaps/format";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  const ctx = currentContext();
  const names = sitemapNames((await readStats(ctx)).skills);
  return sitemapResponse(
    "sitemapindex",
    names.map((name) => ({ url: siteUrl(ctx, `/sitemaps/${name}`) })),
  );
}
