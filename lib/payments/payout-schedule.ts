import { addMs, DAY_MS, HOUR_MS, startOfMonth, utcDay } from "@/lib/platform/clock";

export const MINIMUM_PAYOUT_CENTS = 1000;
export const PAYOUT_HOUR_UTC = 9;

function payoutTime(now: Date, monthsOn: number): Date {
  return addMs(startOfMonth(now, monthsOn), PAYOUT_HOUR_UTC * HOUR_MS);
}

/** Payouts fall due on the 1st of each month. */
export function nextPayoutAt(now: Date): Date {
  return payoutTime(now, now < payoutTime(now, 0) ? 0 : 1);
}

/** `month` is the YYYY-MM in which a payout falls due; it covers what was earned by `earnedBy`. */
export type PayoutPeriod = { month: string; earnedBy: Date };

export function periodDueAt(dueAt: Date, holdDays: number): PayoutPeriod {
  return { month: utcDay(dueAt).slice(0, "YYYY-MM".length), earnedBy: addMs(dueAt, -holdDays * DAY_MS) };
}

/** The period that fell due last. It stays payable until the next one does, so a missed run is caught up. */
export function currentPeriod(now: Date, holdDays: number): PayoutPeriod {
  return periodDueAt(payoutTime(now, now < payoutTime(now, 0) ? -1 : 0), holdDays);
}
