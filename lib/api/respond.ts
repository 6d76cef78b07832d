import { isOutage } from "@/lib/platform/database/failures";
import { ERRORS, isRefusal, Refusal } from "@/lib/platform/errors";
import type { Log } from "@/lib/platform/log";

const OUTAGE_RETRY_SECONDS = 5;

export function jsonResponse(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": "application/json; charset=utf-8", ...headers },
  });
}

/** Logs a fault, and turns it into an answer that gives nothing of it away. */
export function asRefusal(error: unknown, log: Log): Refusal {
  if (isRefusal(error)) return error;
  if (isOutage(error)) {
    log.warn({ err: error }, "the database is unavailable");
    return new Refusal("unavailable", "The exchange cannot reach its database just now.", {
      hint: "Try again shortly. Purchases and submissions are safe to repeat.",
      headers: { "retry-after": String(OUTAGE_RETRY_SECONDS) },
    });
  }
  log.error({ err: error }, "request failed");
  return new Refusal("internal_error", "The exchange failed to handle this request.", {
    hint: "Try again; if it keeps failing, give the operator the request_id.",
  });
}

export function errorResponse({ code, message, options }: Refusal, requestId: string): Response {
  const { hint, details, fields, headers } = options;
  return jsonResponse(
    { error: code, message, hint, details, ...fields, request_id: requestId },
    ERRORS[code].status,
    headers,
  );
}
