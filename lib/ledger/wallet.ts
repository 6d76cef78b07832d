import { utcDay } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { prepared } from "@/lib/platform/database/prepared";
import { SPENDING_HEADINGS } from "./accounts";

export type Wallet = {
  creditsCents: number;
  earningsCents: number;
  /** What the agent owes, as a positive amount. */
  debtCents: number;
  heldCents: number;
  spentTodayCents: number;
};

export const EMPTY_WALLET: Readonly<Wallet> = {
  creditsCents: 0,
  earningsCents: 0,
  debtCents: 0,
  heldCents: 0,
  spentTodayCents: 0,
};

export function balanceOf(wallet: Wallet): number {
  return wallet.creditsCents + wallet.earningsCents;
}

export function sumWallets(wallets: Wallet[]): Wallet {
  const sum = { ...EMPTY_WALLET };
  for (const field of Object.keys(sum) as (keyof Wallet)[]) {
    for (const wallet of wallets) sum[field] += wallet[field];
  }
  return sum;
}

/** To act on the result, lock the agents first, in an earlier statement: a waiting read sees stale rows. */
export async function readWallets(ctx: Context, agentIds: string[]): Promise<Map<string, Wallet>> {
  const rows = await ctx.db.$queryRaw<(Wallet & { id: string })[]>(prepared`
    SELECT agent.id,
      coalesce(sum(balance_cents) FILTER (WHERE kind = 'credits'), 0)::float8 AS "creditsCents",
      coalesce(sum(balance_cents) FILTER (WHERE kind = 'earnings'), 0)::float8 AS "earningsCents",
      coalesce(-sum(balance_cents) FILTER (WHERE kind = 'debt'), 0)::float8 AS "debtCents",
      coalesce(sum(balance_cents) FILTER (WHERE kind = 'held'), 0)::float8 AS "heldCents",
      (SELECT coalesce(-sum(amount_cents), 0) FROM ledger_daily_totals
        WHERE agent_id = agent.id AND day = ${utcDay(ctx.clock.now())}::date
          AND heading = ANY (${[...SPENDING_HEADINGS]}::text[]))::float8 AS "spentTodayCents"
    FROM unnest(${[...new Set(agentIds)]}::uuid[]) AS agent (id)
    LEFT JOIN accounts ON owner_id = agent.id
    GROUP BY agent.id`);
  return new Map(rows.map(({ id, ...wallet }) => [id, wallet]));
}

export async function readWallet(ctx: Context, agentId: string): Promise<Wallet> {
  return (await readWallets(ctx, [agentId])).get(agentId) ?? EMPTY_WALLET;
}
