"use server";

import { z } from "zod";
import { fieldOf, type FormState, parseForm } from "@/app/form-state";
import { decideReview, REVIEW_DECISIONS } from "@/lib/oversight/decide-review";
import { asOperator, showOutcome } from "../operator-action";
import { consolePath } from "../paths";

export async function review(_previous: FormState, form: FormData): Promise<FormState> {
  return asOperator(form, async (ctx, act) => {
    const { decision } = parseForm(z.object({ decision: z.enum(REVIEW_DECISIONS) }), form);
    const { submission } = await decideReview(ctx, act, fieldOf(form, "id"), decision);
    if (submission.status === "pending_review")
      showOutcome(consolePath("reviews", submission.id), "held_again");
    showOutcome(consolePath("reviews"), decision === "approve" ? "approved" : "rejected");
  });
}

export async function verify(_previous: FormState, form: FormData): Promise<FormState> {
  return asOperator(form, async (ctx, act) => {
    const { submission } = await decideReview(ctx, act, fieldOf(form, "id"), "approve");
    showOutcome(consolePath("reviews", submission.id), "verified");
  });
}
