"use server";

import { z } from "zod";
import { fieldOf, type FormState, parseForm } from "@/app/form-state";
import { decideHold } from "@/lib/payments/top-ups/holds";
import { asOperator, showOutcome } from "../operator-action";
import { consolePath } from "../paths";

export async function endHold(_previous: FormState, form: FormData): Promise<FormState> {
  return asOperator(form, async (ctx, act) => {
    const { decision } = parseForm(z.object({ decision: z.enum(["release", "claw_back"]) }), form);
    await decideHold(ctx, act, fieldOf(form, "id"), decision);
    showOutcome(consolePath("holds"), decision === "release" ? "released" : "clawed_back");
  });
}
