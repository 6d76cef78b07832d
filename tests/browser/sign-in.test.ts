import type { Page } from "playwright-core";
import { describeInBrowser, expectAccessible, useSite } from "../support/browser";
import { ok, type TestAgent } from "../support/client";
import { mailedLink, mailTo } from "../support/developer";
import { signInFor } from "./developer-steps";

describeInBrowser("signing in and confirming", () => {
  const site = useSite({ STARTER_SKILLS: "false" });
  const press = (page: Page, name: string) => page.getByRole("button", { name }).click();
  const shows = (page: Page, text: string) => page.getByText(text).first().waitFor();

  async function confirmInBrowser(agent: TestAgent, javaScriptEnabled: boolean) {
    const page = await site.visit(agent.registration.claim_url, { javaScriptEnabled });
    await press(page, "Send me a link");
    await shows(page, "It works once");
    const link = mailedLink(site.server().dataDir, agent.email);
    // As a mail scanner would.
    expect((await fetch(link)).headers.get("set-cookie")).toBeNull();
    await page.goto(link);
    await press(page, `Sign in as ${agent.email}`);
    await press(page, "Confirm this agent");
    await page.waitForURL("**/dashboard");
    return { page, link };
  }

  test("behind a proxy with TLS, an action's redirect is answered from the plain listener", async () => {
    await signInFor(site, [await site.api.agent()], { extraHTTPHeaders: { "x-forwarded-proto": "https" } });
    expect(site.server().output()).not.toContain("failed to get redirect response");
  });

  test.each([true, false])(
    "from claim_url to a cap, a new key and sign-out (JavaScript: %s)",
    async (javaScript) => {
      const agent = await site.api.agent({ agent_name: "<b>Mine</b>" });
      const { page, link } = await confirmInBrowser(agent, javaScript);
      await shows(page, "<b>Mine</b>");
      expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: "Lax" }]);
      if (javaScript) await expectAccessible(page);

      await page.goto(`/dashboard/agents/${agent.id}/settings`);
      await page.getByLabel("Daily cap").fill("4,99");
      await press(page, "Save cap");
      await shows(page, "at most two decimals");
      expect(await page.getByLabel("Daily cap").inputValue()).toBe("4,99");
      await page.getByLabel("Daily cap").fill("$4.99");
      await press(page, "Save cap");
      await shows(page, "The cap is");
      expect(await agent.profile()).toMatchObject({ confirmed: true, daily_spend_limit: 4.99 });

      await page.getByLabel("Stop the current key").check();
      await press(page, "Replace key");
      const key = await page.getByText(/^svc_agent_/).innerText();
      expect(ok(await site.api.withKey(key).get("/agents/me")).agent_id).toBe(agent.id);
      expect(page.url()).not.toContain(key);
      await page.goto(page.url());
      expect(await page.content()).not.toContain(key);
      await page.goto("/dashboard");

      await press(page, "Sign out");
      await page.waitForURL("**/sign-in");
      await page.goto("/dashboard");
      expect(new URL(page.url()).pathname).toBe("/sign-in");
      await page.goto(link);
      await shows(page, "has been used or has expired");
    },
  );

  test("a form acts neither for another origin nor on another's agent", async () => {
    const [mine, theirs] = [await site.api.agent(), await site.api.agent()];
    await confirmInBrowser(theirs, false);
    const { page } = await confirmInBrowser(mine, false);
    expect(await page.content()).not.toContain(theirs.id);
    await page.goto(`/dashboard/agents/${mine.id}/settings`);

    const { url, dataDir } = site.server();
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
    async function post(button: string, origin: string, fields: Record<string, string>) {
      const form = page.locator("form", { has: page.getByRole("button", { name: button }) });
      const body = new FormData();
      for (const input of await form.locator("input[type=hidden]").all()) {
        body.set((await input.getAttribute("name")) ?? "", await input.inputValue());
      }
      for (const [name, value] of Object.entries(fields)) body.set(name, value);
      await (await fetch(page.url(), { method: "POST", body, headers: { origin, cookie } })).text();
    }
    const limitOf = async (agent: TestAgent) => (await agent.profile()).daily_spend_limit;
    const before = await limitOf(mine);
    for (const origin of ["https://elsewhere.example", "null"])
      await post("Save cap", origin, { daily_cap: "1" });
    await post("Save cap", url, { daily_cap: "1", agent: theirs.id });
    expect([await limitOf(mine), await limitOf(theirs)]).toEqual([before, before]);
    await post("Save cap", url, { daily_cap: "1" });
    expect(await limitOf(mine)).toBe(1);

    await page.goto("/sign-in");
    for (const origin of ["https://elsewhere.example", url])
      await post("Send me a link", origin, { email: "New@Example.com" });
    expect(mailTo(dataDir, "new@example.com")).toHaveLength(1);
  });

  test("the link printed at the start leads to the console", async () => {
    const page = await site.visit(/\S+\/sign-in\/finish\S+/.exec(site.server().output())?.[0] ?? "");
    await press(page, "Sign in as operator");
    await page.waitForURL("**/console");
    expect(await page.context().cookies()).toHaveLength(1);
  });
});
