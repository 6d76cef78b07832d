"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { fieldOf, type FormState, parseForm } from "@/app/form-state";
import { priceBoundInput } from "@/lib/api/wire/fields";
import { purchaseSkill } from "@/lib/trade/purchase";
import { actForAgent } from "../../own-agent";

/** Required here: a person pays no more than the price on the button. */
const order = z.object({ max_price: priceBoundInput });

export async function buy(_previous: FormState, form: FormData): Promise<FormState> {
  return actForAgent(form, async ({ ctx, agent }) => {
    const { max_price: maxPriceCents } = parseForm(order, form);
    // After a refusal too, since the price or the balance may have changed.
    refresh();
    await purchaseSkill(ctx, { buyerId: agent.id, slug: fieldOf(form, "slug"), maxPriceCents });
    return {};
  });
}
