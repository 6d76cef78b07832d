import type { Context } from "@/lib/platform/context";
import type { Page, PageRequest } from "@/lib/platform/page";
import type { Heading } from "./accounts";

/** One transaction's effect on one agent, under one heading. */
export type StatementLine = {
  transactionId: string;
  kind: string;
  heading: Heading;
  memo: string;
  referenceId: string | null;
  amountCents: number;
  creditsCents: number;
  earningsCents: number;
  createdAt: Date;
};

/** Newest first. */
export async function readStatement(
  ctx: Context,
  agentId: string,
  page: PageRequest,
): Promise<Page<StatementLine>> {
  const items = await ctx.db.$queryRaw<StatementLine[]>`
    SELECT header.id AS "transactionId", header.kind, line.heading, header.memo, header.reference_id AS "referenceId",
      line.amount AS "amountCents", line.credits AS "creditsCents", line.earnings AS "earningsCents",
      header.created_at AS "createdAt"
    FROM (
      SELECT transaction_id, heading, max(id) AS position, sum(amount_cents)::float8 AS amount,
        coalesce(sum(amount_cents) FILTER (WHERE account_kind = 'credits'), 0)::float8 AS credits,
        coalesce(sum(amount_cents) FILTER (WHERE account_kind = 'earnings'), 0)::float8 AS earnings
      FROM ledger_entries WHERE owner_id = ${agentId}::uuid
      GROUP BY transaction_id, heading ORDER BY position DESC LIMIT ${page.limit} OFFSET ${page.offset}
    ) AS line
    JOIN ledger_transactions AS header ON header.id = line.transaction_id
    ORDER BY line.position DESC`;
  const [count] = await ctx.db.$queryRaw<{ total: number }[]>`
    SELECT count(DISTINCT (transaction_id, heading))::int AS total FROM ledger_entries WHERE owner_id = ${agentId}::uuid`;
  return { items, total: count?.total ?? 0 };
}
