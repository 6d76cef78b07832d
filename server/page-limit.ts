import { clientAddress } from "@/lib/platform/client-address";
import { MINUTE_MS, SECOND_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { countRequest } from "@/lib/platform/rate-limit";
import type { RequestHandler } from "./listener";
import { headersOf } from "./node-adapter";

/** Room for an office behind one address. A RATE_LIMIT_IP above this raises it. */
export const PAGES_PER_MINUTE = 600;
const BUILT_ASSETS = "/_next/static/";

/** Pages have a bucket of their own, so that reading the site uses up no agent's API requests. */
export function limitPages(ctx: Context, handle: RequestHandler): RequestHandler {
  const limit = Math.max(PAGES_PER_MINUTE, ctx.settings.RATE_LIMIT_IP);
  return async (request, response) => {
    if (request.url?.startsWith(BUILT_ASSETS)) return handle(request, response);
    const id = clientAddress(ctx, headersOf(request));
    const { allowed, resetAtMs } = await countRequest(ctx, { name: "pages", id, limit, windowMs: MINUTE_MS });
    if (allowed) return handle(request, response);

    const seconds = Math.max(1, Math.ceil((resetAtMs - ctx.clock.now().getTime()) / SECOND_MS));
    response
      .writeHead(429, {
        "content-type": "text/plain",
        "retry-after": String(seconds),
        "cache-control": "no-store",
      })
      .end(`Too many requests from your address. Try again in ${seconds} s.\n`);
  };
}
