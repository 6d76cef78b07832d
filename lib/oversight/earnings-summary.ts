import { EARNING_HEADINGS, type EarningSource } from "@/lib/ledger/accounts";
import { readWallet, type Wallet } from "@/lib/ledger/wallet";
import { nextPayoutAt } from "@/lib/payments/payout-schedule";
import { findPayoutBlockers, type PayoutBlocker } from "@/lib/payments/payouts/blockers";
import { startOfMonth, startOfWeek, utcDay } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { snapshot } from "@/lib/platform/transaction";

type Period = "week" | "month" | "allTime";

/** Cents by source, net of the platform's share and of refunds. */
export type Earned = Record<EarningSource, number>;
export type EarningsSummary = Record<Period, Earned> & {
  wallet: Wallet;
  nextPayoutAt: Date;
  payoutBlockers: PayoutBlocker[];
};

export function readEarnings(ctx: Context, agentId: string): Promise<EarningsSummary> {
  const now = ctx.clock.now();
  return snapshot(ctx, async (view) => {
    const rows = await view.db.$queryRaw<(Record<Period, number> & { heading: EarningSource })[]>`
      SELECT heading, sum(amount_cents)::float8 AS "allTime",
        coalesce(sum(amount_cents) FILTER (WHERE day >= ${utcDay(startOfWeek(now))}::date), 0)::float8 AS week,
        coalesce(sum(amount_cents) FILTER (WHERE day >= ${utcDay(startOfMonth(now))}::date), 0)::float8 AS month
      FROM ledger_daily_totals
      WHERE agent_id = ${agentId}::uuid AND heading = ANY (${[...EARNING_HEADINGS]}::text[])
      GROUP BY heading`;
    const earned = (period: Period): Earned => {
      const from = (source: EarningSource): number =>
        rows.find(({ heading }) => heading === source)?.[period] ?? 0;
      return { sale: from("sale"), royalty: from("royalty"), bounty: from("bounty") };
    };
    return {
      week: earned("week"),
      month: earned("month"),
      allTime: earned("allTime"),
      wallet: await readWallet(view, agentId),
      nextPayoutAt: nextPayoutAt(now),
      payoutBlockers: await findPayoutBlockers(view, agentId),
    };
  });
}
