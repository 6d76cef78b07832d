import { type Agent, HOUSE_ID } from "@/lib/agents/agent";
import { requireCanSell } from "@/lib/agents/permissions";
import type { Submission } from "@/lib/catalogue/submission";
import type { Context } from "@/lib/platform/context";
import { type Transaction, transaction } from "@/lib/platform/transaction";
import { logOperatorAction, type OperatorAct } from "@/lib/platform/operator-log";
import { findRepeat } from "./find-repeat";
import { publishSubmission } from "./publish";
import { lockAuthor, recordSubmission } from "./record-submission";
import { draftSubmission, type SubmissionInput } from "./submission-draft";
import { assessDraft } from "./vet-submission";

export type SubmissionOutcome = { submission: Submission; isRepeat: boolean };

async function submitAs(
  ctx: Context,
  authorId: string,
  input: SubmissionInput,
  onRecorded?: (tx: Transaction, submission: Submission) => Promise<void>,
): Promise<SubmissionOutcome> {
  const draft = draftSubmission(input);
  const earlier = await findRepeat(ctx, authorId, draft.requestHash);
  if (earlier) return { submission: earlier, isRepeat: true };
  const assessed = await assessDraft(ctx, draft);

  return transaction(ctx, async (tx) => {
    const author = await lockAuthor(tx, authorId);
    const simultaneous = await findRepeat(tx, authorId, draft.requestHash);
    if (simultaneous) return { submission: simultaneous, isRepeat: true };
    requireCanSell(author, input.priceCents);

    const recorded = await recordSubmission(tx, author, assessed);
    const submission = recorded.status === "awaiting_award" ? await publishSubmission(tx, recorded) : recorded;
    await onRecorded?.(tx, submission);
    return { submission, isRepeat: false };
  });
}

/** Vets an agent's skill, and publishes it if it passes. */
export async function submitSkill(ctx: Context, author: Agent, input: SubmissionInput): Promise<SubmissionOutcome> {
  requireCanSell(author, input.priceCents);
  return submitAs(ctx, author.id, input);
}

/** The same for the house author, whose skills are free. `act` is given when an operator asked for it. */
export function importSkill(ctx: Context, input: Omit<SubmissionInput, "priceCents">, act?: OperatorAct): Promise<SubmissionOutcome> {
  return submitAs(ctx, HOUSE_ID, { ...input, priceCents: 0 }, async (tx, { id, slug, status }) => {
    if (act) await logOperatorAction(tx, act, { action: "import_skill", target: slug ?? id, details: { status } });
  });
}
