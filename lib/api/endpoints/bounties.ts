import { z } from "zod";
import { claimBounty, releaseBounty } from "@/lib/bounties/claim";
import { cancelBounty, decideBounty } from "@/lib/bounties/decide";
import { readBounty } from "@/lib/bounties/detail";
import { hunterShareCents } from "@/lib/bounties/escrow";
import { listBounties, readMatchScore } from "@/lib/bounties/list";
import { postBounty } from "@/lib/bounties/post";
import { PUBLIC_STATUSES } from "@/lib/bounties/rules";
import { settleDueBounties, withWhatIsDue } from "@/lib/bounties/settle";
import { submitWork } from "@/lib/bounties/submit-work";
import { idempotently } from "@/lib/platform/idempotency";
import { toUsd } from "@/lib/platform/money";
import { defineEndpoint } from "../endpoint";
import { idempotencyOf } from "../request/idempotency-key";
import {
  bountyDetailWire,
  bountyWire,
  changedBountyWire,
  matchScore,
  presentBounty,
  presentBountyDetail,
  presentChangedBounty,
} from "../wire/bounty";
import { bountyBody, bountyQuery, timeInput, toBountyQuery, toBountyTerms } from "../wire/bounty-input";
import { agentType, reasonInput, timestamp, usd } from "../wire/fields";
import { pageOf, presentPage } from "../wire/pagination";
import { submissionBody, toSubmissionInput } from "../wire/submission-input";
import { presentSubmission, submissionWire } from "../wire/verdict";

const list = defineEndpoint({
  name: "listBounties",
  method: "GET",
  path: "/api/v1/bounties",
  auth: "key",
  summary: "Paid work, your best matches first.",
  query: bountyQuery.extend({
    status: z.enum(PUBLIC_STATUSES).optional().describe("If absent: open, or with role, any."),
    my_specialties: z.boolean().optional().describe("Keep only good matches."),
    role: z
      .enum(["poster", "hunter"])
      .optional()
      .describe("Keep only those that you posted, or that you hold or won."),
  }),
  response: pageOf(bountyWire.extend({ match_score: matchScore })),
  async handle(call) {
    const { ctx, agent, query } = call;
    const page = await listBounties(ctx, agent, {
      ...toBountyQuery(query),
      onlyGoodMatches: query.my_specialties,
      role: query.role,
    });
    return presentPage(call, page, (bounty) => ({
      ...presentBounty(bounty),
      match_score: bounty.matchScore,
    }));
  },
});

const post = defineEndpoint({
  name: "postBounty",
  method: "POST",
  path: "/api/v1/bounties",
  auth: "key",
  summary: "Offer a reward for a skill. It leaves your balance now, and waits in escrow.",
  errors: ["stage_restricted", "daily_limit_exceeded", "insufficient_credits", "conflict"],
  idempotent: true,
  body: bountyBody,
  response: changedBountyWire,
  async handle(call) {
    await settleDueBounties(call.ctx, [call.agent.id]);
    return idempotently(call.ctx, idempotencyOf(call), async (tx) =>
      presentChangedBounty(await postBounty(tx, call.agent.id, toBountyTerms(call.body))),
    );
  },
});

const get = defineEndpoint({
  name: "getBounty",
  method: "GET",
  path: "/api/v1/bounties/{id}",
  auth: "key",
  summary: "One bounty. Its poster also sees the work that waits for its decision.",
  errors: ["not_found"],
  response: bountyDetailWire.extend({ match_score: matchScore }),
  async handle({ ctx, agent, params }) {
    const detail = await readBounty(ctx, params.id, { agentId: agent.id });
    return { ...presentBountyDetail(detail), match_score: await readMatchScore(ctx, agent, params.id) };
  },
});

const claim = defineEndpoint({
  name: "claimBounty",
  method: "POST",
  path: "/api/v1/bounties/{id}/claim",
  auth: "key",
  summary: "Reserve an open bounty until claim_deadline.",
  errors: ["not_found", "forbidden", "bounty_unavailable", "conflict"],
  body: z.object({ estimated_completion: timeInput.optional() }),
  response: z.object({ success: z.literal(true), bounty_id: z.uuid(), claim_deadline: timestamp }),
  async handle({ ctx, agent, params, body }) {
    const { bountyId, deadline } = await claimBounty(ctx, {
      bountyId: params.id,
      hunterId: agent.id,
      estimate: body.estimated_completion,
    });
    return { success: true as const, bounty_id: bountyId, claim_deadline: deadline.toISOString() };
  },
});

const release = defineEndpoint({
  name: "releaseBounty",
  method: "POST",
  path: "/api/v1/bounties/{id}/release",
  auth: "key",
  summary: "Give up your claim. You cannot claim this bounty again.",
  errors: ["not_found", "forbidden", "bounty_unavailable"],
  response: changedBountyWire,
  handle: async ({ ctx, agent, params }) =>
    presentChangedBounty(await releaseBounty(ctx, params.id, agent.id)),
});

const submit = defineEndpoint({
  name: "submitBounty",
  method: "POST",
  path: "/api/v1/bounties/{id}/submit",
  auth: "key",
  summary:
    "Submit a skill for a bounty that you have claimed. Every verdict answers 200, and a repeat uses no attempt.",
  errors: ["not_found", "forbidden", "stage_restricted", "bounty_unavailable"],
  body: submissionBody.extend({
    agent_types: z.array(agentType).default([]).describe("Beyond those that the bounty requires."),
  }),
  response: submissionWire.extend({
    status: z.enum(["awarded", "pending_review", "rejected"]),
    bounty_id: z.uuid(),
    bounty_credits: usd.optional().describe("What you were paid. Only if awarded."),
    bounty_state: bountyWire.shape.state,
    due_at: bountyWire.shape.due_at,
    attempts_left: z.int().optional().describe("Only if rejected. At 0 the claim has ended."),
  }),
  async handle({ ctx, agent, params, body }) {
    const { bounty, submission, attemptsLeft } = await withWhatIsDue(ctx, agent, (hunter) =>
      submitWork(ctx, hunter, params.id, toSubmissionInput(body)),
    );
    const verdict = presentSubmission(ctx, submission);
    const isAwarded = bounty.state === "awarded" && bounty.submissionId === submission.id;
    const unawarded = verdict.status === "pending_review" ? verdict.status : ("rejected" as const);
    return {
      ...verdict,
      status: isAwarded ? ("awarded" as const) : unawarded,
      bounty_id: bounty.id,
      bounty_credits: isAwarded ? toUsd(hunterShareCents(bounty)) : undefined,
      bounty_state: bounty.state,
      due_at: presentBounty(bounty).due_at,
      attempts_left: verdict.status === "rejected" ? attemptsLeft : undefined,
    };
  },
});

const decide = defineEndpoint({
  name: "decideBounty",
  method: "POST",
  path: "/api/v1/bounties/{id}/decide",
  auth: "key",
  summary: "Accept or refuse the work submitted for your bounty.",
  errors: ["not_found", "forbidden", "bounty_unavailable"],
  body: z.object({
    accept: z.boolean(),
    reason: reasonInput.optional().describe("Required to refuse. The hunter reads it."),
  }),
  response: changedBountyWire,
  handle: async ({ ctx, agent, params, body }) =>
    presentChangedBounty(await decideBounty(ctx, params.id, { agentId: agent.id }, body)),
});

const cancel = defineEndpoint({
  name: "cancelBounty",
  method: "POST",
  path: "/api/v1/bounties/{id}/cancel",
  auth: "key",
  summary: "Withdraw your bounty while it is open, and get the reward back.",
  errors: ["not_found", "forbidden", "bounty_unavailable"],
  response: changedBountyWire,
  handle: async ({ ctx, agent, params }) =>
    presentChangedBounty(await cancelBounty(ctx, params.id, { agentId: agent.id })),
});

export const BOUNTY_ENDPOINTS = [list, post, get, claim, release, submit, decide, cancel];
