import type { Context } from "@/lib/platform/context";
import { siteUrl } from "@/lib/platform/links";
import manifest from "@/package.json";

/** A command of the client that this exchange serves, which needs no install. No argument may be a user's text. */
export function skillx(ctx: Context, args: string): string {
  // npx keeps what an address first gave it, so each release has its own. From npm 12, it fetches none unasked.
  return `npx --allow-remote=root ${siteUrl(ctx, `/client/${manifest.version}/skillx.tgz`)} ${args}`;
}
