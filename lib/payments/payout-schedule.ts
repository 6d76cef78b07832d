import { addMs, HOUR_MS, startOfMonth } from "@/lib/platform/clock";

export const MINIMUM_PAYOUT_CENTS = 1000;
export const PAYOUT_HOUR_UTC = 9;

function payoutTime(now: Date, monthsOn: number): Date {
  return addMs(startOfMonth(now, monthsOn), PAYOUT_HOUR_UTC * HOUR_MS);
}

/** Payouts fall due on the 1st of each month. */
export function nextPayoutAt(now: Date): Date {
  return payoutTime(now, now < payoutTime(now, 0) ? 0 : 1);
}
