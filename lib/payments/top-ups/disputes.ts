import { randomUUID } from "node:crypto";
import { lockAgents } from "@/lib/agents/agent";
import { readWallet } from "@/lib/ledger/wallet";
import type { Transaction } from "@/lib/platform/transaction";
import { placeHold, releaseHold } from "./holds";
import type { Dispute } from "./read-payment";
import { findAuthorsPaidBy, findShares, type Share } from "./shares";
import type { TopUp } from "./top-up";

/** Holds of each share in turn what its author's pot still has, up to `cents` in all. The caller holds the authors' locks. */
export async function holdShares(
  tx: Transaction,
  disputeId: string,
  shares: Share[],
  cents: number,
): Promise<void> {
  let uncoveredCents = cents;
  for (const { purchaseId, agentId, source, unpaidCents } of shares) {
    if (uncoveredCents <= 0) return;
    const amountCents = Math.min(uncoveredCents, unpaidCents, (await readWallet(tx, agentId)).earningsCents);
    if (amountCents <= 0) continue;
    await placeHold(tx, { id: randomUUID(), disputeId, purchaseId, agentId, source, amountCents });
    uncoveredCents -= amountCents;
  }
}

async function holdEarnings(tx: Transaction, topUp: TopUp, dispute: Dispute): Promise<void> {
  // A purchase made just before the buyer was locked may have added an author.
  await lockAgents(tx, await findAuthorsPaidBy(tx, topUp));
  await holdShares(tx, dispute.id, await findShares(tx, topUp), dispute.amountCents);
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
