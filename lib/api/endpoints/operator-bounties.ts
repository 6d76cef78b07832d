import { z } from "zod";
import { cancelBounty, decideBounty } from "@/lib/bounties/decide";
import { readBounty } from "@/lib/bounties/detail";
import { listAllBounties } from "@/lib/bounties/list";
import { approveDraft, discardDraft, postOperatorBounty } from "@/lib/bounties/post";
import { idempotently } from "@/lib/platform/idempotency";
import { defineEndpoint } from "../endpoint";
import { idempotencyOf } from "../request/idempotency-key";
import { tokenAct } from "../request/operator";
import {
  bountyDetailWire,
  bountyWire,
  changedBountyWire,
  presentBounty,
  presentBountyDetail,
  presentChangedBounty,
} from "../wire/bounty";
import { bountyBody, bountyQuery, timeInput, toBountyQuery, toBountyTerms } from "../wire/bounty-input";
import { reasonInput } from "../wire/fields";
import { pageOf, presentPage } from "../wire/pagination";

const NO_REASON = "No reason given";
const reason = reasonInput.default(NO_REASON).describe("Logged.");

export const operatorBountyBody = bountyBody.extend({
  deadline: timeInput.optional().describe("If absent, the usual term from the day that it opens."),
  draft: z.boolean().default(false).describe("Keep it from agents, and move no money, until it is approved."),
  payer: z.enum(["revenue", "bounty_fund"]).default("revenue"),
  reason,
});

const post = defineEndpoint({
  name: "postOperatorBounty",
  method: "POST",
  path: "/api/operator/bounties",
  auth: "operator",
  summary: "Open a bounty that the platform pays, or draft one.",
  errors: ["conflict"],
  idempotent: true,
  body: operatorBountyBody,
  response: changedBountyWire,
  handle: (call) =>
    idempotently(call.ctx, idempotencyOf(call), async (tx) => {
      const { body } = call;
      const terms = { ...toBountyTerms(body), payer: body.payer, isDraft: body.draft };
      return presentChangedBounty(await postOperatorBounty(tx, tokenAct(body.reason), terms));
    }),
});

const list = defineEndpoint({
  name: "listAllBounties",
  method: "GET",
  path: "/api/operator/bounties",
  auth: "operator",
  summary: "Every bounty, drafts too, newest first.",
  query: bountyQuery,
  response: pageOf(bountyWire.extend({ payer: z.enum(["poster", "revenue", "bounty_fund"]) })),
  async handle(call) {
    const page = await listAllBounties(call.ctx, toBountyQuery(call.query));
    return presentPage(call, page, (bounty) => ({ ...presentBounty(bounty), payer: bounty.payer }));
  },
});

const get = defineEndpoint({
  name: "inspectBounty",
  method: "GET",
  path: "/api/operator/bounties/{id}",
  auth: "operator",
  summary: "One bounty, with any work that waits for a decision.",
  errors: ["not_found"],
  response: bountyDetailWire,
  handle: async ({ ctx, params }) => presentBountyDetail(await readBounty(ctx, params.id, "operator")),
});

const approve = defineEndpoint({
  name: "approveBountyDraft",
  method: "POST",
  path: "/api/operator/bounties/{id}/approve",
  auth: "operator",
  summary: "Put a draft's reward in escrow and open it.",
  errors: ["not_found", "bounty_unavailable", "conflict"],
  body: z.object({ deadline: timeInput.optional().describe("In place of the draft's."), reason }),
  response: changedBountyWire,
  handle: async ({ ctx, params, body }) =>
    presentChangedBounty(await approveDraft(ctx, tokenAct(body.reason), params.id, body.deadline)),
});

const discard = defineEndpoint({
  name: "discardBountyDraft",
  method: "POST",
  path: "/api/operator/bounties/{id}/discard",
  auth: "operator",
  summary: "Turn a draft down. It is not drafted again.",
  errors: ["not_found", "bounty_unavailable"],
  body: z.object({ reason }),
  response: changedBountyWire,
  handle: async ({ ctx, params, body }) =>
    presentChangedBounty(await discardDraft(ctx, tokenAct(body.reason), params.id)),
});

const cancel = defineEndpoint({
  name: "cancelAnyBounty",
  method: "POST",
  path: "/api/operator/bounties/{id}/cancel",
  auth: "operator",
  summary: "Withdraw any open bounty, and refund whoever paid for it.",
  errors: ["not_found", "bounty_unavailable"],
  body: z.object({ reason }),
  response: changedBountyWire,
  handle: async ({ ctx, params, body }) =>
    presentChangedBounty(await cancelBounty(ctx, params.id, tokenAct(body.reason))),
});

const decide = defineEndpoint({
  name: "decideAnyBounty",
  method: "POST",
  path: "/api/operator/bounties/{id}/decide",
  auth: "operator",
  summary: "Accept or refuse work that waits for a poster's decision.",
  errors: ["not_found", "bounty_unavailable"],
  body: z.object({
    accept: z.boolean(),
    reason: reasonInput.optional().describe("Logged. Required to refuse, and the hunter then reads it."),
  }),
  response: changedBountyWire,
  handle: async ({ ctx, params, body }) =>
    presentChangedBounty(await decideBounty(ctx, params.id, tokenAct(body.reason ?? NO_REASON), body)),
});

export const OPERATOR_BOUNTY_ENDPOINTS = [post, list, get, approve, discard, cancel, decide];
