import { z } from "zod";
import { type Agent, getAgent } from "@/lib/agents/agent";
import { runDuePayouts, STOP_REASONS } from "@/lib/payments/payouts/run";
import { EVENT_OUTCOMES, receiveStripeEvent } from "@/lib/payments/receive-event";
import { SIGNATURE_HEADER } from "@/lib/payments/stripe/verify-event";
import { sweepUnsettled } from "@/lib/payments/sweep";
import { getRecipient, loadCreditsPath, startCheckout, TOP_UP_CENTS } from "@/lib/payments/top-ups/checkout";
import { siteUrl } from "@/lib/platform/links";
import { toUsd } from "@/lib/platform/money";
import { defineEndpoint, type Endpoint } from "../endpoint";
import { missingKey } from "../request/authenticate";
import { readBytes } from "../request/read-body";
import { usd, usdInput } from "../wire/fields";

export const loadCreditsBody = z.object({
  amount: usdInput(TOP_UP_CENTS.min, TOP_UP_CENTS.max).describe("USD; one credit is one USD."),
});

/** Anyone may pay for an agent, and only `me` needs its key. */
function recipientId(caller: Agent | null, id: string): string {
  if (id.toLowerCase() !== "me") return id;
  if (!caller) throw missingKey();
  return caller.id;
}

const loadCredits = defineEndpoint({
  name: "loadCredits",
  method: "POST",
  path: "/api/agents/{id}/load-credits",
  auth: "none",
  summary: "Start a card payment for an agent's credits. Give checkout_url to the person who pays.",
  errors: ["missing_key", "not_found", "agent_banned", "payments_not_configured", "unavailable"],
  body: loadCreditsBody,
  response: z.object({
    checkout_url: z.url(),
    session_id: z.string(),
    warning: z.string().optional().describe("Present if the agent cannot spend credits yet."),
  }),
  async handle({ ctx, agent, params, body }) {
    const checkout = await startCheckout(ctx, recipientId(agent, params.id), body.amount);
    return {
      checkout_url: checkout.checkoutUrl,
      session_id: checkout.sessionId,
      warning: checkout.warning ?? undefined,
    };
  },
});

const openLoadCredits = defineEndpoint({
  name: "openLoadCreditsPage",
  method: "GET",
  path: "/api/agents/{id}/load-credits",
  auth: "none",
  summary: "Redirects a person to the page where they load credits for this agent.",
  errors: ["missing_key", "not_found", "agent_banned", "payments_not_configured"],
  produces: "text/html",
  otherAnswers: [{ status: 303, meaning: "The page is at Location." }],
  async handle({ ctx, agent, request, params }) {
    // A browser is sent on even when no card can be taken, because the page explains that better than JSON.
    const isBrowser = request.headers.get("accept")?.includes("text/html");
    const { id } = await (isBrowser ? getAgent : getRecipient)(ctx, recipientId(agent, params.id));
    return new Response(null, { status: 303, headers: { location: siteUrl(ctx, loadCreditsPath(id)) } });
  },
});

const stripeWebhook = defineEndpoint({
  name: "receiveStripeEvent",
  method: "POST",
  path: "/api/stripe/webhook",
  auth: "ignored",
  summary: "Where Stripe sends its signed events, snapshot and thin alike.",
  errors: ["invalid_request", "payments_not_configured", "unavailable"],
  response: z.object({ received: z.literal(true), outcome: z.enum(EVENT_OUTCOMES) }),
  async handle({ ctx, request }) {
    const signed = {
      payload: await readBytes(request),
      signature: request.headers.get(SIGNATURE_HEADER) ?? "",
    };
    return { received: true as const, outcome: await receiveStripeEvent(ctx, signed) };
  },
});

function payoutsCron(name: string, method: "GET" | "POST"): Endpoint {
  return defineEndpoint({
    name,
    method,
    path: "/api/cron/payouts",
    auth: "cron",
    summary: "Settle unsettled checkouts and transfers, then make the payouts that are due. Safe to repeat.",
    response: z.object({
      month: z.string(),
      paid: z.int(),
      paid_amount: usd,
      refused: z.int().describe("Transfers that Stripe refused; the next run tries again."),
      errors: z.int(),
      stopped_by: z.enum(STOP_REASONS).nullable(),
      swept: z.object({ top_ups: z.int(), payouts: z.int(), errors: z.int(), complete: z.boolean() }),
    }),
    async handle({ ctx }) {
      const swept = await sweepUnsettled(ctx);
      const { paidCents, stoppedBy, ...counts } = await runDuePayouts(ctx);
      return {
        ...counts,
        paid_amount: toUsd(paidCents),
        stopped_by: stoppedBy,
        swept: {
          top_ups: swept.topUps,
          payouts: swept.payouts,
          errors: swept.errors,
          complete: swept.isComplete,
        },
      };
    },
  });
}

export const PAYMENT_ENDPOINTS = [
  loadCredits,
  openLoadCredits,
  stripeWebhook,
  payoutsCron("runPayouts", "POST"),
  payoutsCron("runPayoutsByGet", "GET"),
] as const;
