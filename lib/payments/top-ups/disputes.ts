import { randomUUID } from "node:crypto";
import { lockAgents } from "@/lib/agents/agent";
import { readWallet } from "@/lib/ledger/wallet";
import type { Context } from "@/lib/platform/context";
import type { Transaction } from "@/lib/platform/transaction";
import { placeHold, releaseHold } from "./holds";
import type { Dispute } from "./read-payment";
import type { TopUp } from "./top-up";

type Share = { purchaseId: string; agentId: string; source: string; unpaidCents: number };

/** What authors earned from the buyer once the top-up was credited, in order of sale, less what is paid out or held. */
function findShares(ctx: Context, { agentId, creditedAt }: TopUp): Promise<Share[]> {
  return ctx.db.$queryRaw<Share[]>`
    SELECT purchase.id AS "purchaseId", entry.owner_id AS "agentId", entry.heading AS source,
      CASE WHEN EXISTS (
        SELECT FROM payout_shares JOIN payouts ON payouts.id = payout_id
        WHERE agent_id = entry.owner_id AND status <> 'failed' AND reversed_cents = 0 AND earned_by >= purchase.created_at
      ) THEN 0 ELSE sum(entry.amount_cents) - (
        SELECT coalesce(sum(amount_cents), 0) FROM dispute_holds
        WHERE purchase_id = purchase.id AND source = entry.heading AND status <> 'released'
      ) END::int AS "unpaidCents"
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

async function holdEarnings(tx: Transaction, topUp: TopUp, dispute: Dispute): Promise<void> {
  // A purchase made just before the buyer was locked may have added an author.
  await lockAgents(tx, await findAuthorsPaidBy(tx, topUp));
  let uncoveredCents = dispute.amountCents;
  for (const { unpaidCents, ...share } of await findShares(tx, topUp)) {
    if (uncoveredCents === 0) return;
    const amountCents = Math.min(
      uncoveredCents,
      unpaidCents,
      (await readWallet(tx, share.agentId)).earningsCents,
    );
    if (amountCents <= 0) continue;
    await placeHold(tx, { ...share, id: randomUUID(), disputeId: dispute.id, amountCents });
    uncoveredCents -= amountCents;
  }
}

/** The platform has lost nothing after all, so even what the operator clawed back is returned. */
async function releaseEarnings(tx: Transaction, disputeId: string): Promise<void> {
  const holds = await tx.db.disputeHold.findMany({
    where: { disputeId, status: { in: ["held", "clawed_back"] } },
  });
  for (const hold of holds) await releaseHold(tx, hold);
}

/** Holds earnings when a dispute goes against the platform, and frees them if it is won. The caller holds the locks. */
export async function recordDispute(tx: Transaction, topUp: TopUp, dispute: Dispute): Promise<void> {
  const where = { id: dispute.id };
  const before = await tx.db.cardDispute.findUnique({ where });
  await tx.db.cardDispute.upsert({ where, create: { ...dispute, topUpId: topUp.id }, update: dispute });
  const wasStanding = before !== null && before.outcome !== "won";
  const isStanding = dispute.outcome !== "won";
  if (isStanding && !wasStanding) await holdEarnings(tx, topUp, dispute);
  if (wasStanding && !isStanding) await releaseEarnings(tx, dispute.id);
}
