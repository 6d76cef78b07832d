import type { AccountKind } from "@/lib/ledger/accounts";
import type { Context } from "@/lib/platform/context";
import { snapshot } from "@/lib/platform/transaction";
import { AGENT_INVARIANTS } from "./invariants/agents";
import { ECONOMY_INVARIANTS } from "./invariants/economy";
import { BOUNTY_INVARIANTS } from "./invariants/bounties";
import type { Invariant } from "./invariants/invariant";
import { LEDGER_INVARIANTS } from "./invariants/ledger";
import { PAYMENT_INVARIANTS } from "./invariants/payments";
import { TRADE_INVARIANTS } from "./invariants/trade";

export const INVARIANTS = [
  ...LEDGER_INVARIANTS,
  ...TRADE_INVARIANTS,
  ...PAYMENT_INVARIANTS,
  ...BOUNTY_INVARIANTS,
  ...ECONOMY_INVARIANTS,
  ...AGENT_INVARIANTS,
];
const PROBLEMS_PER_INVARIANT = 20;

export type Audit = {
  balanced: boolean;
  problems: string[];
  /** Cents in all accounts of a kind, summed from their entries. */
  totals: Partial<Record<AccountKind, number>>;
  /** The platform's share of sales and bounties, before what it has granted. */
  feesCents: number;
  grantsCents: number;
  transactions: number;
};

export async function findBreaches(ctx: Context, invariant: Invariant): Promise<string[]> {
  const rows = await ctx.db.$queryRaw<{ problem: string }[]>`
    SELECT problem FROM (${invariant}) AS breaches LIMIT ${PROBLEMS_PER_INVARIANT}`;
  return rows.map(({ problem }) => problem);
}

/** Recomputes the books from the ledger's entries, on one snapshot. */
export function audit(ctx: Context): Promise<Audit> {
  return snapshot(ctx, async (view) => {
    const { db } = view;
    const problems: string[] = [];
    for (const invariant of INVARIANTS) problems.push(...(await findBreaches(view, invariant)));

    const sums = await db.ledgerEntry.groupBy({
      by: ["accountKind", "heading"],
      _sum: { amountCents: true },
    });
    const total = (kind: string, heading?: string): number =>
      sums
        .filter((sum) => sum.accountKind === kind && (heading === undefined || sum.heading === heading))
        .reduce((cents, { _sum }) => cents + Number(_sum.amountCents), 0);
    return {
      balanced: problems.length === 0,
      problems,
      totals: Object.fromEntries(sums.map(({ accountKind }) => [accountKind, total(accountKind)])),
      feesCents: total("revenue", "fee"),
      grantsCents: -total("revenue", "grant"),
      transactions: await db.ledgerTransaction.count(),
    };
  });
}
