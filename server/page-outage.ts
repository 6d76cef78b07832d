import { asRefusal } from "@/lib/api/respond";
import type { Context } from "@/lib/platform/context";
import { ERRORS } from "@/lib/platform/errors";
import type { RequestHandler } from "./listener";
import { isBuiltAsset } from "./page-limit";

/** Next answers 500 to any page that fails. Only a 503 tells crawlers and load balancers that the trouble will pass. */
export function requireDatabase(ctx: Context, handle: RequestHandler): RequestHandler {
  return async (request, response) => {
    try {
      if (!isBuiltAsset(request.url)) await ctx.database.pool.query("SELECT 1");
    } catch (error) {
      const { code, message, options } = asRefusal(error, ctx.log);
      const headers = { ...options.headers, "content-type": "text/plain", "cache-control": "no-store" };
      response.writeHead(ERRORS[code].status, headers).end(`${message} Try again shortly.\n`);
      return;
    }
    await handle(request, response);
  };
}
