"use server";

import { fieldOf, type FormState } from "@/app/form-state";
import { refundPurchase } from "@/lib/trade/refund";
import { asOperator, showOutcome } from "../operator-action";
import { consolePath } from "../paths";

export async function refund(_previous: FormState, form: FormData): Promise<FormState> {
  return asOperator(form, async (ctx, act) => {
    const { id } = await refundPurchase(ctx, act, fieldOf(form, "id"));
    showOutcome(consolePath("purchases", id), "refunded");
  });
}
