import type { Agent } from "@/lib/agents/agent";
import { requireCanSell } from "@/lib/agents/permissions";
import { chooseSlug } from "@/lib/catalogue/slug";
import type { Context } from "@/lib/platform/context";
import type { Verdict } from "@/lib/vetting/verdict";
import { findRepeat } from "./find-repeat";
import { placeDraft } from "./placement";
import { draftSubmission, type SubmissionInput } from "./submission-draft";
import { assessDraft, concludeVerdict } from "./vet-submission";

export type Validation = { verdict: Verdict; slug: string | null; contentHash: string; bundleHash: string };

/** What submitting would answer, with no effect and no penalty. */
export async function validateSkill(
  ctx: Context,
  author: Agent,
  input: SubmissionInput,
): Promise<Validation> {
  requireCanSell(author, input.priceCents);
  const draft = draftSubmission(input);
  const earlier = await findRepeat(ctx, author.id, draft.requestHash);
  if (earlier) return earlier;

  await placeDraft(ctx, author, draft);
  const { verdict } = await concludeVerdict(ctx, author, await assessDraft(ctx, draft));
  const slug = verdict.status === "rejected" ? null : await chooseSlug(ctx.db, input.name, draft.folderName);
  return { verdict, slug, contentHash: draft.contentHash, bundleHash: draft.bundleHash };
}
