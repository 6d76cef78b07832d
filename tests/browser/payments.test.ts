import { describeInBrowser, expectAccessible, useSite } from "../support/browser";
import { startStripeStandIn, type StripeStandIn } from "../support/stripe";

describeInBrowser("payments in a browser", () => {
  let stripe: StripeStandIn;
  const site = useSite(async () => (stripe = await startStripeStandIn()).settings);
  afterAll(() => stripe.stop());

  test("a person follows the agent's link and pays, and the return page credits it without any event", async () => {
    const agent = await site.api.register();
    const page = await site.visit(`/api/agents/${agent.id}/load-credits`);
    await page.getByText("cannot spend credits yet").waitFor();
    await expectAccessible(page);
    await page.getByLabel("Amount in USD").fill("25");
    await page.getByRole("button", { name: "Continue to Stripe" }).click();
    await page.getByRole("button", { name: "Pay by card" }).click();
    await page.getByText("$25.00 was credited").waitFor();
    expect((await agent.profile()).credits).toBe(25);
  });
});
