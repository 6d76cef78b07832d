import type { Idempotency } from "@/lib/platform/idempotency";
import type { Call } from "../endpoint";

/** Scopes the request's Idempotency-Key to its caller and route. */
export function idempotencyOf({
  request,
  agent,
  body,
}: Pick<Call, "request" | "agent" | "body">): Idempotency {
  return {
    scope: `${agent?.id ?? "operator"} ${request.method} ${new URL(request.url).pathname}`,
    key: request.headers.get("idempotency-key") || null,
    request: body,
  };
}
