import { addMs, DAY_MS } from "@/lib/platform/clock";

const WATCH_MS = 180 * DAY_MS;
const GAP_MS = { min: DAY_MS, max: 14 * DAY_MS };

/**
 * When to read a settled payment or transfer again, in case the event of a refund, dispute or reversal
 * was lost. The gaps grow with its age, and after half a year events alone are relied on.
 */
export function nextRecheckAt(createdAt: Date, now: Date): Date | null {
  const ageMs = now.getTime() - createdAt.getTime();
  return ageMs > WATCH_MS ? null : addMs(now, Math.min(Math.max(ageMs, GAP_MS.min), GAP_MS.max));
}
