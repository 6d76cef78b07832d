import { z } from "zod";
import type { PayoutDetail } from "@/lib/payments/payouts/payout";
import type { HoldDetail } from "@/lib/payments/top-ups/holds";
import { DisputeOutcome, HoldStatus, PayoutStatus } from "@/lib/platform/generated/enums";
import { toUsd } from "@/lib/platform/money";
import type { PurchaseDetail } from "@/lib/trade/find-purchases";
import { timestamp, usd } from "./fields";

export const payoutWire = z.object({
  id: z.uuid(),
  developer_id: z.uuid(),
  month: z.string(),
  status: z.enum(PayoutStatus).describe("`reserved` until Stripe's answer is known."),
  amount: usd,
  reversed: usd,
  destination: z.string(),
  stripe_transfer_id: z.string().nullable(),
  failure: z.string().nullable().describe("Stripe's code for a refusal."),
  agents: z.array(z.object({ agent_id: z.uuid(), amount: usd })),
  created_at: timestamp,
  settled_at: timestamp.nullable(),
});

export function presentPayout(payout: PayoutDetail): z.output<typeof payoutWire> {
  return {
    id: payout.id,
    developer_id: payout.developerId,
    month: payout.month,
    status: payout.status,
    amount: toUsd(payout.amountCents),
    reversed: toUsd(payout.reversedCents),
    destination: payout.destination,
    stripe_transfer_id: payout.transferId,
    failure: payout.failure,
    agents: payout.shares.map(({ agentId, amountCents }) => ({
      agent_id: agentId,
      amount: toUsd(amountCents),
    })),
    created_at: payout.createdAt.toISOString(),
    settled_at: payout.settledAt?.toISOString() ?? null,
  };
}

export const holdWire = z.object({
  id: z.uuid(),
  status: z.enum(HoldStatus),
  agent_id: z.uuid().describe("The author whose earnings are held."),
  amount: usd,
  source: z.string(),
  receipt_id: z.uuid(),
  dispute: z.object({ id: z.string(), outcome: z.enum(DisputeOutcome), amount: usd, buyer_id: z.uuid() }),
  created_at: timestamp,
  resolved_at: timestamp.nullable(),
});

export function presentHold({ dispute, ...hold }: HoldDetail): z.output<typeof holdWire> {
  return {
    id: hold.id,
    status: hold.status,
    agent_id: hold.agentId,
    amount: toUsd(hold.amountCents),
    source: hold.source,
    receipt_id: hold.purchaseId,
    dispute: {
      id: dispute.id,
      outcome: dispute.outcome,
      amount: toUsd(dispute.amountCents),
      buyer_id: dispute.topUp.agentId,
    },
    created_at: hold.createdAt.toISOString(),
    resolved_at: hold.resolvedAt?.toISOString() ?? null,
  };
}

export const purchaseRecordWire = z.object({
  receipt_id: z.uuid(),
  buyer_id: z.uuid(),
  seller_id: z.uuid(),
  skill: z.string(),
  price: usd,
  created_at: timestamp,
  refunded_at: timestamp.nullable(),
});

export function presentPurchaseRecord(purchase: PurchaseDetail): z.output<typeof purchaseRecordWire> {
  return {
    receipt_id: purchase.id,
    buyer_id: purchase.buyerId,
    seller_id: purchase.skill.authorId,
    skill: purchase.skill.slug,
    price: toUsd(purchase.priceCents),
    created_at: purchase.createdAt.toISOString(),
    refunded_at: purchase.refundedAt?.toISOString() ?? null,
  };
}
