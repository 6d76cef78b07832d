import type { Context } from "@/lib/platform/context";
import { siteUrl } from "@/lib/platform/links";

/** A command of the client that this exchange serves, which needs no install. No argument may be a user's text. */
export function skillx(ctx: Context, args: string): string {
  return `npx ${siteUrl(ctx, "/skillx.tgz")} ${args}`;
}
