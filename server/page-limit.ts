import { SECOND_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { countPageView } from "@/lib/platform/rate-limit/pages";
import type { RequestHandler } from "./listener";
import { headersOf } from "./node-adapter";

export function isBuiltAsset(target = ""): boolean {
  return target.startsWith("/_next/static/");
}

export function limitPages(ctx: Context, handle: RequestHandler): RequestHandler {
  return async (request, response) => {
    if (isBuiltAsset(request.url)) return handle(request, response);
    const { allowed, resetAtMs } = await countPageView(ctx, headersOf(request));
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
