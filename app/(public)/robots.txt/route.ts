import { currentContext } from "@/lib/platform/current-context";
import { siteUrl } from "@/lib/platform/links";
import { textResponse } from "../text-response";

export const dynamic = "force-dynamic";

/** Private pages, and the endless combinations of filters. The API stays open: agents honour this file too. */
const NOT_FOR_CRAWLERS = [
  "/dashboard",
  "/console",
  "/sign-in",
  "/claim/",
  "/api/agents/",
  "/skills?",
  "/skills/*/report",
];

export function GET(): Response {
  const rules = NOT_FOR_CRAWLERS.map((path) => `Disallow: ${path}\n`).join("");
  return textResponse(
    "text/plain",
    `User-agent: *\n${rules}\nSitemap: ${siteUrl(currentContext(), "/sitemap.xml")}\n`,
  );
}
