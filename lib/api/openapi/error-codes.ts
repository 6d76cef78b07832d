import { type ErrorCode, ERRORS } from "@/lib/platform/errors";
import { isDiscoveryPath } from "@/lib/platform/links";
import type { Endpoint } from "../endpoint";
import { isRateLimited } from "../request/limit-rate";

function authenticationErrors({ auth, allowBanned }: Endpoint): ErrorCode[] {
  if (auth === "ignored") return [];
  if (auth === "operator" || auth === "cron") return ["unauthorized"];
  const codes: ErrorCode[] = ["invalid_key"];
  if (auth === "key") codes.push("missing_key");
  if (!allowBanned) codes.push("agent_banned");
  return codes;
}

/** The endpoint's own refusals and those that the handler around it can give, in the order of the error table. */
export function errorCodesOf(endpoint: Endpoint): ErrorCode[] {
  const codes: ErrorCode[] = [
    "internal_error",
    "unavailable",
    ...authenticationErrors(endpoint),
    ...(endpoint.errors ?? []),
  ];
  if (isRateLimited(endpoint.path) || isDiscoveryPath(endpoint.path)) codes.push("rate_limited");
  if (endpoint.path.includes("{")) codes.push("not_found");
  if (endpoint.query) codes.push("invalid_request");
  if (endpoint.body) codes.push("invalid_json", "invalid_request", "too_large");
  if (endpoint.idempotent) codes.push("invalid_request", "conflict");
  return (Object.keys(ERRORS) as ErrorCode[]).filter((code) => codes.includes(code));
}
