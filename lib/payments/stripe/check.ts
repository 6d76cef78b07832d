import type { Context } from "@/lib/platform/context";
import { isRefusal } from "@/lib/platform/errors";
import { callStripe, CURRENCY, takesCards } from "./client";

export type StripeHealth =
  { status: "not_configured" | "down" } | { status: "ok"; isLive: boolean; availableCents: number };

/** Whether Stripe answers to the key, and what the platform's balance could pay out now. */
export async function checkStripe(ctx: Context): Promise<StripeHealth> {
  if (!takesCards(ctx)) return { status: "not_configured" };
  try {
    const { available, livemode } = await callStripe(ctx, (stripe) => stripe.balance.retrieve());
    const availableCents = available.find(({ currency }) => currency === CURRENCY)?.amount ?? 0;
    return { status: "ok", isLive: livemode, availableCents };
  } catch (error) {
    if (isRefusal(error)) return { status: "down" };
    throw error;
  }
}
