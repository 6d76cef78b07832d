import { describeInBrowser, expectAccessible, useSite } from "../support/browser";
import { mailedLink } from "../support/developer";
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
    await page.getByText("25.00 USD was credited").waitFor();
    expect((await agent.profile()).credits).toBe(25);
  });

  test("a developer signs in and connects a payout account", async () => {
    const email = "payee@example.com";
    const page = await site.visit("/dashboard/payouts");
    await page.locator("main [name=email]").fill(email);
    await page.locator("main [type=submit]").click();
    await page.locator("main [role=status] p").waitFor();
    await page.goto(mailedLink(site.server().settings.DATA_DIR!, email));
    await page.locator("main [type=submit]").click();
    await page.getByLabel("Country").fill("de");
    await page.getByRole("button", { name: "Connect a payout account" }).click();
    await page.getByRole("button", { name: "Finish onboarding" }).click();
    await page.getByText("Your payout account is ready.").waitFor();
    await expectAccessible(page);
    expect(stripe.state.accounts).toMatchObject([{ contact_email: email, country: "DE", status: "active" }]);
  });
});
