import { SECOND_MS } from "../clock";

/** One caller's counter. */
export type Quota = { key: string; limit: number; windowMs: number };

export type Allowance = { allowed: boolean; limit: number; remaining: number; resetAtMs: number };

/** Counters that every instance shares. Each call may fail. */
export type SharedCounter = {
  count(quota: Quota, nowMs: number): Promise<Allowance>;
  close(): void;
};

export const KEY_PREFIX = "skills-exchange:rate";

/** When a client gives up on a call, long after the request behind it stopped waiting. */
export const CALL_TIMEOUT_MS = 3 * SECOND_MS;

export function allowanceAfter(used: number, limit: number, resetAtMs: number): Allowance {
  return { allowed: used <= limit, limit, remaining: Math.max(0, limit - used), resetAtMs };
}
