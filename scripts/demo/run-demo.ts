import { startThrowawayExchange } from "@/server/throwaway-exchange";
import { startStripeStandIn } from "@/tests/support/stripe";
import { testClock } from "@/tests/support/test-clock";
import { createNarrator } from "./narrator";
import { walkOnboarding } from "./onboarding";
import { walkPayments } from "./payments";

/** Rejects if any request is refused, so a demo that ends has shown only things that work. */
export async function runDemo(print: (line: string) => void): Promise<void> {
  print("Starting a throwaway exchange. Its data is removed when the demo ends.");
  const clock = testClock();
  const stripe = await startStripeStandIn({ clock });
  const exchange = await startThrowawayExchange(stripe.settings, clock);
  stripe.sendEventsTo(exchange.site);
  try {
    const demo = {
      ...createNarrator(exchange.site, print),
      operator: { Authorization: `Bearer ${exchange.ctx.settings.OPERATOR_TOKEN}` },
      project: exchange.folder,
    };
    const seller = await walkOnboarding(demo);
    await walkPayments({ ...demo, ctx: exchange.ctx, stripe, moveClockTo: clock.set }, seller);
    print("\nTo run an exchange that keeps its data: npm start");
  } finally {
    stripe.stop();
    await exchange.close();
  }
}
