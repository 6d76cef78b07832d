import { z } from "zod";
import { getAgent } from "@/lib/agents/agent";
import { findOrCreateDeveloper } from "@/lib/agents/developer";
import { STAGES } from "@/lib/agents/stages";
import { confirmAgent } from "@/lib/oversight/confirm-agent";
import { nextPayoutAt } from "@/lib/payments/payout-schedule";
import { startOnboarding } from "@/lib/payments/payouts/account";
import type { Context } from "@/lib/platform/context";
import type { StripeStandIn } from "@/tests/support/stripe";
import { adjust, type Agent, type Demo, purchase, register, type Seller } from "./onboarding";

/** `moveClockTo` moves the clock that the exchange and the stand-in share. */
type PaymentsDemo = Demo & { ctx: Context; stripe: StripeStandIn; moveClockTo(time: Date): void };

/** The stand-in can transfer only what cards have paid in, and some of the earnings began as granted credits. */
const TOP_UP_USD = 50;

/** Card, credits, sale, payout. */
export async function walkPayments(demo: PaymentsDemo, { seller, slug }: Seller): Promise<void> {
  demo.step("Load credits by card, and spend them");
  demo.say("Stripe is played by a local stand-in behind the real SDK. No real money moves.");
  const customer = await register(demo, "demo-customer");
  await adjust(demo, customer, { trust: STAGES.verified.minScore });
  await loadCredits(demo, customer);
  await purchase(demo, customer, slug);

  demo.step("Pay the author's developer");
  await connectDeveloper(demo, seller);
  await payOut(demo, seller);
}

async function loadCredits(demo: PaymentsDemo, { id, headers }: Agent): Promise<void> {
  const checkout = await demo.call({
    method: "POST",
    path: `/api/agents/${id}/load-credits`,
    body: { amount: TOP_UP_USD },
    show: z.object({ checkout_url: z.string() }),
  });
  demo.say("\nThe developer pays on that page, and the stand-in sends its signed event.");
  await demo.stripe.press(checkout.checkout_url, "card");
  await demo.stripe.deliver();
  await demo.call({
    method: "GET",
    path: "/api/v1/agents/me",
    headers,
    show: z.object({ credits: z.literal(TOP_UP_USD) }),
  });
}

async function connectDeveloper(demo: PaymentsDemo, { id, headers }: Agent): Promise<void> {
  const { ctx, stripe } = demo;
  await demo.call({
    method: "GET",
    path: "/api/v1/agents/me/earnings",
    headers,
    show: z.object({
      pending_withdrawal: z.number(),
      payout_blockers: z.array(z.object({ code: z.string() })),
    }),
  });
  demo.say(
    "\nIn a browser, the developer would now confirm the agent and connect a payout account; the demo does both.",
  );
  const { developerEmail, claimCode } = await getAgent(ctx, id);
  const developer = await findOrCreateDeveloper(ctx, developerEmail);
  await confirmAgent(ctx, developer, claimCode ?? "");
  await stripe.press(await startOnboarding(ctx, developer, "US"), "finish");
  await stripe.deliver();
}

async function payOut(demo: PaymentsDemo, { headers }: Agent): Promise<void> {
  const dueAt = nextPayoutAt(demo.ctx.clock.now());
  demo.say(`The clock moves on to ${dueAt.toISOString()}, when payouts fall due.`);
  demo.moveClockTo(dueAt);
  const cron = { Authorization: `Bearer ${demo.ctx.settings.CRON_SECRET}` };
  await demo.call({
    method: "POST",
    path: "/api/cron/payouts",
    headers: cron,
    show: z.object({ paid: z.literal(1), paid_amount: z.number() }),
  });
  await demo.call({
    method: "GET",
    path: "/api/v1/agents/me/earnings",
    headers,
    show: z.object({ pending_withdrawal: z.literal(0) }),
  });
  await demo.call({
    method: "GET",
    path: "/api/operator/audit",
    headers: demo.operator,
    show: z.object({ balanced: z.literal(true) }),
  });
}
