import pg from "pg";
import { describeInBrowser, expectAccessible, expectFitsPhone, useSite } from "../support/browser";
import { ok } from "../support/client";
import { describeOnPostgres } from "../support/exchange";
import { runJob } from "../support/jobs";
import { createMigratedPostgres } from "../support/migrated-database";
import { TEST_SECRETS } from "../support/bare-context";

const NAME = 'Totals <b>&amp;</b> "rows" \uffff';

// The built server's clock cannot be moved, so the skill is backdated in its database.
describeOnPostgres("on PostgreSQL", () => {
  let postgres: Awaited<ReturnType<typeof createMigratedPostgres>>;
  afterAll(() => postgres?.drop());

  describeInBrowser("the weekly digest", () => {
    const site = useSite(async () => {
      postgres = await createMigratedPostgres();
      return { ...TEST_SECRETS, DATABASE_URL: postgres.url, STARTER_SKILLS: "false" };
    });

    test("it is linked from the footer, and its page and feed show last week's skills as text", async () => {
      const page = await site.visit("/");
      await page.getByRole("link", { name: "Weekly digest" }).click();
      await page.getByText("No digest yet").waitFor();

      const { slug } = await (await site.api.agent()).publish({ name: NAME });
      ok(await (await site.api.agent()).buy(slug));
      const client = new pg.Client(postgres.url);
      await client.connect();
      await client
        .query("UPDATE skills SET created_at = created_at - interval '7 days'")
        .finally(() => client.end());
      await runJob(site.api, "ambassador");
      await page.reload();
      expect(await page.locator("main h3").first().textContent()).toBe(NAME);
      await expectAccessible(page);
      await expectFitsPhone(page);

      const feed = await site.api.get(`${site.server().url}/digest.atom`);
      expect(feed.headers.get("content-type")).toContain("application/atom+xml");
      const parsed = await page.evaluate((xml) => {
        const document = new DOMParser().parseFromString(xml, "application/xml");
        const text = (selector: string) => document.querySelector(selector)?.textContent;
        return { error: text("parsererror"), name: text("entry li a"), address: text("entry id") };
      }, feed.text);
      expect([parsed.error, parsed.name]).toEqual([undefined, NAME.replace("\uffff", " ")]);
      expect((await fetch(parsed.address ?? "")).status).toBe(200);
      expect((await fetch(`${site.server().url}/digest/1999-01-04`)).status).toBe(404);
    });
  });
});
