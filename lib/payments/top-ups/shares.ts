import type { Context } from "@/lib/platform/context";
import type { TopUp } from "./top-up";

export type Share = {
  purchaseId: string;
  agentId: string;
  source: string;
  /** What is neither paid out nor held. */
  unpaidCents: number;
  /** What the operator has released although its dispute stands. */
  releasedCents: number;
  /** It was earned before the payment was last taken back, so that payment may have paid for it. */
  precedesClawback: boolean;
};

/** What authors earned from the buyer once the top-up was credited, in order of sale. */
export function findShares(ctx: Context, { id, agentId, creditedAt }: TopUp): Promise<Share[]> {
  return ctx.db.$queryRaw<Share[]>`
    SELECT purchase.id AS "purchaseId", entry.owner_id AS "agentId", entry.heading AS source,
      CASE WHEN EXISTS (
        SELECT FROM payout_shares JOIN payouts ON payouts.id = payout_id
        WHERE agent_id = entry.owner_id AND status <> 'failed' AND reversed_cents = 0 AND earned_by >= purchase.created_at
      ) THEN 0 ELSE sum(entry.amount_cents) - (
        SELECT coalesce(sum(amount_cents), 0) FROM dispute_holds
        WHERE purchase_id = purchase.id AND source = entry.heading AND status <> 'released'
      ) END::int AS "unpaidCents",
      (
        SELECT coalesce(sum(hold.amount_cents), 0) FROM dispute_holds AS hold JOIN card_disputes ON card_disputes.id = dispute_id
        WHERE purchase_id = purchase.id AND source = entry.heading AND status = 'released' AND outcome <> 'won'
      )::int AS "releasedCents",
      min(entry.id) < (
        SELECT coalesce(max(taken.id), 0)
        FROM ledger_transactions AS clawback JOIN ledger_entries AS taken ON taken.transaction_id = clawback.id
        WHERE clawback.reference_id = ${id}::uuid AND taken.account_kind = 'stripe' AND taken.amount_cents > 0
      ) AS "precedesClawback"
    FROM purchases AS purchase
    JOIN ledger_transactions AS header ON header.reference_id = purchase.id AND header.kind = 'purchase'
    JOIN ledger_entries AS entry ON entry.transaction_id = header.id
    WHERE purchase.buyer_id = ${agentId}::uuid AND purchase.created_at >= ${creditedAt}::timestamp AND purchase.refunded_at IS NULL
      AND entry.account_kind = 'earnings' AND entry.heading IN ('sale', 'royalty')
    GROUP BY purchase.id, entry.owner_id, entry.heading
    ORDER BY min(min(entry.id)) OVER (PARTITION BY purchase.id), entry.heading DESC`;
}

/** Everyone whose money a dispute of this top-up can touch, so that all can be locked at once. */
export async function findAuthorsPaidBy(ctx: Context, topUp: TopUp): Promise<string[]> {
  return (await findShares(ctx, topUp)).map(({ agentId }) => agentId);
}
