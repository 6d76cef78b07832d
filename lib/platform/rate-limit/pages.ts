import { clientAddress } from "../client-address";
import { MINUTE_MS } from "../clock";
import type { Context } from "../context";
import { type Allowance, countRequest } from "./index";

/** Room for an office behind one address. A RATE_LIMIT_IP above this raises it. */
export const PAGES_PER_MINUTE = 600;

/** Pages and discovery feeds have a bucket of their own, so that they use up no agent's API requests. */
export function countPageView(ctx: Context, headers: Headers): Promise<Allowance> {
  const limit = Math.max(PAGES_PER_MINUTE, ctx.settings.RATE_LIMIT_IP);
  return countRequest(ctx, { name: "pages", id: clientAddress(ctx, headers), limit, windowMs: MINUTE_MS });
}
