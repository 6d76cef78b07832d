import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/platform/clock";

export const ATTEMPT_TIMEOUT_MS = 15 * SECOND_MS;
export const LEASE_MS = 2 * ATTEMPT_TIMEOUT_MS;

/** The waits between attempts that Standard Webhooks suggests: about three days in all. */
export const RETRY_DELAYS_MS = [
  5 * SECOND_MS,
  5 * MINUTE_MS,
  30 * MINUTE_MS,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];

const JITTER_SHARE = 0.1;
const OVERLOADED_STATUSES = [429, 502, 503, 504];
const PAUSE_MS = { usual: 5 * SECOND_MS, max: DAY_MS };

/** The wait after this many failures, or null once the attempts are used up. `random` is from 0 to 1. */
export function retryDelayMs(failures: number, random: number): number | null {
  const delayMs = RETRY_DELAYS_MS[failures - 1];
  return delayMs === undefined ? null : Math.round(delayMs * (1 + JITTER_SHARE * random));
}

/** How long a receiver that refused an event wants to be left alone. Retry-After is seconds or a date. */
export function pauseMs(status: number, retryAfter: string | undefined, now: Date): number {
  const text = retryAfter?.trim() ?? "";
  const askedMs = /^\d+(?:\.\d+)?$/.test(text) ? Number(text) * SECOND_MS : Date.parse(text) - now.getTime();
  if (askedMs > 0) return Math.min(Math.ceil(askedMs), PAUSE_MS.max);
  return OVERLOADED_STATUSES.includes(status) ? PAUSE_MS.usual : 0;
}
