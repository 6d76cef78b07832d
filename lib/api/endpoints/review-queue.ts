import { z } from "zod";
import { type Appeal, appealSubmission } from "@/lib/oversight/appeal";
import { decideReview, REVIEW_DECISIONS } from "@/lib/oversight/decide-review";
import {
  listReviewQueue,
  readForReview,
  REVIEW_KINDS,
  type ReviewItem,
  reviewKindOf,
} from "@/lib/oversight/review-queue";
import type { Context } from "@/lib/platform/context";
import { toUsd } from "@/lib/platform/money";
import { defineEndpoint } from "../endpoint";
import { tokenAct } from "../request/operator";
import { reasonInput, timestamp, usd } from "../wire/fields";
import { fileWire, presentFile } from "../wire/file";
import { pageOf, pageQuery, presentPage } from "../wire/pagination";
import { presentSubmission, submissionWire } from "../wire/verdict";

const appealWire = z.object({
  submission_id: z.uuid(),
  status: z.enum(["open", "granted", "denied"]),
  reason: z.string().describe("The author's words."),
  answer: z.string().nullable().describe("The operator's reason, once decided."),
  created_at: timestamp,
});

function presentAppeal({
  submissionId,
  granted,
  message,
  answer,
  createdAt,
}: Appeal): z.output<typeof appealWire> {
  const status = granted === null ? "open" : granted ? "granted" : "denied";
  return {
    submission_id: submissionId,
    status,
    reason: message,
    answer,
    created_at: createdAt.toISOString(),
  };
}

const reviewWire = submissionWire.extend({
  id: z.uuid().describe("The submission's id."),
  kind: z.enum(REVIEW_KINDS),
  description: z.string(),
  price: usd,
  author: z.object({ id: z.uuid(), name: z.string(), trust_score: z.int(), banned: z.boolean() }),
  bounty_id: z.uuid().nullable(),
  appeal: appealWire.nullable(),
});

function presentReview(ctx: Context, item: ReviewItem): z.output<typeof reviewWire> {
  const { submission, author, appeal } = item;
  return {
    ...presentSubmission(ctx, submission),
    id: submission.id,
    kind: reviewKindOf(item),
    description: submission.listing.description,
    price: toUsd(submission.listing.priceCents),
    author: {
      id: author.id,
      name: author.name,
      trust_score: author.trustScore,
      banned: author.bannedAt !== null,
    },
    bounty_id: submission.bountyId,
    appeal: appeal && presentAppeal(appeal),
  };
}

const appeal = defineEndpoint({
  name: "appealSubmission",
  method: "POST",
  path: "/api/v1/submissions/{id}/appeal",
  auth: "key",
  allowBanned: true,
  summary: "Ask a person to look again at a rejection, a ban, a quarantine or a bounty poster's refusal.",
  errors: ["not_found", "conflict", "bounty_unavailable"],
  body: z.object({ reason: reasonInput.default("").describe("Why the verdict is mistaken.") }),
  response: appealWire,
  async handle({ ctx, agent, params, body }) {
    return presentAppeal(await appealSubmission(ctx, agent, params.id, body.reason));
  },
});

const listQueue = defineEndpoint({
  name: "listReviewQueue",
  method: "GET",
  path: "/api/operator/reviews",
  auth: "operator",
  summary: "Held submissions and open appeals, longest wait first.",
  query: pageQuery.extend({ kind: z.enum(REVIEW_KINDS).optional() }),
  response: pageOf(reviewWire),
  async handle(call) {
    return presentPage(call, await listReviewQueue(call.ctx, call.query), (item) =>
      presentReview(call.ctx, item),
    );
  },
});

const readOne = defineEndpoint({
  name: "getReviewItem",
  method: "GET",
  path: "/api/operator/reviews/{id}",
  auth: "operator",
  summary: "Any submission with its findings and the text of every file.",
  errors: ["not_found"],
  response: reviewWire.extend({ files: z.array(fileWire) }),
  async handle({ ctx, params }) {
    const item = await readForReview(ctx, params.id);
    return { ...presentReview(ctx, item), files: item.files.map(presentFile) };
  },
});

const decide = defineEndpoint({
  name: "decideReview",
  method: "POST",
  path: "/api/operator/reviews/{id}",
  auth: "operator",
  summary:
    "Decide a held submission or an appeal. Approving publishes it as verified and undoes its penalty and ban. A rejected one that proves to be a copy is held for a second decision.",
  errors: ["not_found", "conflict", "forbidden", "bounty_unavailable"],
  body: z.object({
    decision: z.enum(REVIEW_DECISIONS),
    reason: reasonInput.describe("Logged, and shown to the author."),
  }),
  response: reviewWire,
  async handle({ ctx, params, body }) {
    return presentReview(ctx, await decideReview(ctx, tokenAct(body.reason), params.id, body.decision));
  },
});

export const REVIEW_QUEUE_ENDPOINTS = [appeal, listQueue, readOne, decide];
