import { KEY_HEADER } from "./authenticate";
import { RATE_HEADERS } from "./limit-rate";

/** No route under these paths reads a cookie. */
const OPEN_PATHS = /^\/api\/(v1|timeline)(\/|$)/;
const EXPOSED = [...Object.values(RATE_HEADERS), "Retry-After", "X-Request-Id"].join(", ");
const PREFLIGHT_LIFETIME_SECONDS = 86_400;

export function isOpenToBrowsers(pathname: string): boolean {
  return OPEN_PATHS.test(pathname);
}

export const CORS_HEADERS = { "access-control-allow-origin": "*", "access-control-expose-headers": EXPOSED };

export function preflightResponse(): Response {
  return new Response(null, {
    status: 204,
    headers: {
      "access-control-allow-methods": "GET, POST, PATCH, DELETE, OPTIONS",
      "access-control-allow-headers": `${KEY_HEADER}, Authorization, Content-Type, Idempotency-Key`,
      "access-control-max-age": String(PREFLIGHT_LIFETIME_SECONDS),
    },
  });
}
