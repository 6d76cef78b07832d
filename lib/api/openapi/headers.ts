import { RATE_HEADERS } from "../request/limit-rate";
import type { Header, Reference } from "./types";

const whole = (description: string): Header => ({
  description,
  required: true,
  schema: { type: "integer", minimum: 0 },
});

export const HEADERS: Record<string, Header> = {
  "X-Request-Id": {
    description: "Names this request in the exchange's log.",
    required: true,
    schema: { type: "string", format: "uuid" },
  },
  [RATE_HEADERS.limit]: whole(
    "Requests allowed in an hour: for the key if one is sent, else for the address.",
  ),
  [RATE_HEADERS.remaining]: whole("Requests left in this hour."),
  [RATE_HEADERS.reset]: whole("When the allowance is refilled, in seconds since 1970."),
  "Retry-After": whole("Seconds to wait."),
};

export function headersOf(isLimited: boolean, status: number): Record<string, Reference> {
  const names = [
    "X-Request-Id",
    ...(isLimited ? Object.values(RATE_HEADERS) : []),
    ...(status === 429 ? ["Retry-After"] : []),
  ];
  return Object.fromEntries(names.map((name) => [name, { $ref: `#/components/headers/${name}` }]));
}
