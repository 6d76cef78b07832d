import { z } from "zod";
import { findPayoutHalt } from "@/lib/payments/payouts/halt";
import { listPayouts } from "@/lib/payments/payouts/payout";
import { decideHold, type HoldDecision, listHolds } from "@/lib/payments/top-ups/holds";
import { findPurchases } from "@/lib/trade/find-purchases";
import { refundPurchase } from "@/lib/trade/refund";
import { defineEndpoint, type Endpoint } from "../endpoint";
import { tokenAct } from "../request/operator";
import { reasonInput, timestamp } from "../wire/fields";
import { pageOf, pageQuery, presentPage } from "../wire/pagination";
import {
  holdWire,
  payoutWire,
  presentHold,
  presentPayout,
  presentPurchaseRecord,
  purchaseRecordWire,
} from "../wire/payments";

const reasonBody = z.object({ reason: reasonInput.describe("Logged with the action.") });
const idFilter = z.guid("must be an id, as the API returned it").optional();

const getPayouts = defineEndpoint({
  name: "listPayouts",
  method: "GET",
  path: "/api/operator/payouts",
  auth: "operator",
  summary: "Every payout attempt, newest first, and whether payouts are halted.",
  query: pageQuery.extend({ status: payoutWire.shape.status.optional(), developer_id: idFilter }),
  response: pageOf(payoutWire).extend({
    halt: z.object({ reason: z.string(), since: timestamp }).nullable(),
  }),
  async handle(call) {
    const page = await listPayouts(call.ctx, { ...call.query, developerId: call.query.developer_id });
    const halt = await findPayoutHalt(call.ctx);
    return {
      ...presentPage(call, page, presentPayout),
      halt: halt && { reason: halt.reason, since: halt.createdAt.toISOString() },
    };
  },
});

const getHolds = defineEndpoint({
  name: "listDisputeHolds",
  method: "GET",
  path: "/api/operator/holds",
  auth: "operator",
  summary: "Earnings frozen by card disputes, oldest first. Those with status held wait for a decision.",
  query: pageQuery.extend({ status: holdWire.shape.status.optional() }),
  response: pageOf(holdWire),
  handle: async (call) => presentPage(call, await listHolds(call.ctx, call.query), presentHold),
});

function holdDecision(
  decision: HoldDecision,
  about: { name: string; path: `/api/operator/holds/{id}/${"release" | "claw-back"}`; summary: string },
): Endpoint {
  return defineEndpoint({
    ...about,
    method: "POST",
    auth: "operator",
    errors: ["not_found", "conflict"],
    body: reasonBody,
    response: holdWire,
    handle: async ({ ctx, params, body }) =>
      presentHold(await decideHold(ctx, tokenAct(body.reason), params.id, decision)),
  });
}

const release = holdDecision("release", {
  name: "releaseDisputeHold",
  path: "/api/operator/holds/{id}/release",
  summary: "Give held earnings back to their author.",
});
const clawBack = holdDecision("claw_back", {
  name: "clawBackDisputeHold",
  path: "/api/operator/holds/{id}/claw-back",
  summary: "Take held earnings to cover the disputed payment.",
});

const getPurchases = defineEndpoint({
  name: "findPurchases",
  method: "GET",
  path: "/api/operator/purchases",
  auth: "operator",
  summary: "Find purchases by receipt, buyer, seller or skill, newest first.",
  query: pageQuery.extend({
    receipt_id: idFilter,
    buyer_id: idFilter,
    seller_id: idFilter,
    skill: z.string().optional().describe("The slug."),
  }),
  response: pageOf(purchaseRecordWire),
  async handle(call) {
    const {
      receipt_id: receiptId,
      buyer_id: buyerId,
      seller_id: sellerId,
      skill: slug,
      ...page
    } = call.query;
    return presentPage(
      call,
      await findPurchases(call.ctx, { receiptId, buyerId, sellerId, slug, ...page }),
      presentPurchaseRecord,
    );
  },
});

const refund = defineEndpoint({
  name: "refundPurchase",
  method: "POST",
  path: "/api/operator/purchases/{id}/refund",
  auth: "operator",
  summary: "Refund a purchase, once: the money goes back and ownership ends.",
  errors: ["not_found", "conflict"],
  body: reasonBody,
  response: purchaseRecordWire,
  handle: async ({ ctx, params, body }) =>
    presentPurchaseRecord(await refundPurchase(ctx, tokenAct(body.reason), params.id)),
});

export const OPERATOR_PAYMENT_ENDPOINTS = [getPayouts, getHolds, release, clawBack, getPurchases, refund];
