import { z } from "zod";
import type { Context } from "@/lib/platform/context";
import { invalidField, Refusal } from "@/lib/platform/errors";
import { stripeClient } from "./client";

export const SIGNATURE_HEADER = "Stripe-Signature";

const subjectSchema = z.object({
  object: z.string(),
  id: z.string().optional(),
  payment_intent: z.string().nullish(),
  transfer_group: z.string().nullish(),
});

/** A snapshot event carries its subject in `data`; a thin one only names it. */
const eventSchema = z.union([
  z
    .object({ object: z.literal("event"), livemode: z.boolean(), data: z.object({ object: subjectSchema }) })
    .transform(({ livemode, data }) => ({ livemode, subject: data.object })),
  z
    .object({
      object: z.literal("v2.core.event"),
      livemode: z.boolean(),
      related_object: z.object({ id: z.string(), type: z.string() }).nullish(),
    })
    .transform(({ livemode, related_object: related }) => ({
      livemode,
      subject: related ? { object: related.type, id: related.id } : null,
    })),
]);

export type EventSubject = z.output<typeof subjectSchema>;
export type StripeEvent = { livemode: boolean; subject: EventSubject | null };
export type SignedPayload = { payload: Buffer; signature: string };

async function isSigned(ctx: Context, { payload, signature }: SignedPayload): Promise<boolean> {
  const { webhooks } = await stripeClient(ctx);
  const { STRIPE_WEBHOOK_SECRET, STRIPE_CONNECT_WEBHOOK_SECRET } = ctx.settings;
  const secrets = [STRIPE_WEBHOOK_SECRET, STRIPE_CONNECT_WEBHOOK_SECRET].filter(
    (secret) => secret !== undefined,
  );
  if (secrets.length === 0) {
    throw new Refusal(
      "payments_not_configured",
      "This exchange has no secret to check Stripe's events with.",
      {
        hint: "Set STRIPE_WEBHOOK_SECRET.",
      },
    );
  }
  const nowMs = ctx.clock.now().getTime();
  return secrets.some((secret) => {
    try {
      return webhooks.signature?.verifyHeader(
        payload,
        signature,
        secret,
        webhooks.DEFAULT_TOLERANCE,
        undefined,
        nowMs,
      );
    } catch {
      return false;
    }
  });
}

/** Keeps only what the event is about. Its amounts and statuses may be stale, so nothing reads them. */
export async function verifyEvent(ctx: Context, signed: SignedPayload): Promise<StripeEvent> {
  if (!(await isSigned(ctx, signed))) {
    throw invalidField(
      SIGNATURE_HEADER,
      "must be a recent signature of this exact body, made with the endpoint's secret",
    );
  }
  try {
    return eventSchema.parse(JSON.parse(signed.payload.toString()));
  } catch {
    throw invalidField("body", "must be a Stripe event");
  }
}
