import fc from "fast-check";
import { HOUSE_ID } from "@/lib/agents/agent";
import { transaction } from "@/lib/platform/transaction";
import { ok } from "../support/client";
import { createEmptyDatabase, dropEmptyDatabases } from "../support/empty-database";
import { describeOnPostgres, startExchange, type TestExchange, useExchange } from "../support/exchange";

const exchange = useExchange();

const CATEGORIES = ["common", "common", "common", "rare"];
const NAMES = ["otter", "otter den", "heron", "heron nest"];

/** Many skills with many ties, which would take too long to submit one by one. */
async function seed(count: number, first = 0) {
  const { db } = exchange.ctx;
  const skills = Array.from({ length: count }, (_, place) => {
    const at = first + place;
    const id = `00000000-0000-4000-9000-${String((at * 7919) % 10_000).padStart(12, "0")}`;
    return {
      id,
      slug: `seeded-${at}`,
      authorId: HOUSE_ID,
      status: "listed" as const,
      currentVersionId: id,
      securityStatus: "scanned" as const,
      name: NAMES[at % 7] ?? `skill ${at}`,
      description: at % 5 ? "Watches an otter." : "Watches nothing.",
      category: CATEGORIES[at % 4],
      occupation: "software-developers",
      agentTypes: at % 9 ? ["claude"] : ["claude", "aider"],
      tags: [],
      priceCents: (at % 3) * 100,
      createdAt: new Date(Date.UTC(2030, at % 2)),
    };
  });
  const version = { status: "published", version: 1, listing: {}, files: [], verdict: {} } as const;
  const hashes = { requestHash: "", contentHash: "", bundleHash: "" };
  await db.submission.createMany({
    data: skills.map(({ id, authorId, securityStatus, createdAt }) => ({
      id,
      skillId: id,
      authorId,
      securityStatus,
      createdAt,
      ...version,
      ...hashes,
    })),
  });
  await db.skill.createMany({ data: skills });
}

async function readAllPages(query: URLSearchParams) {
  const slugs: string[] = [];
  const totals = new Set<number>();
  for (let next = `/skills?${query}`; next;) {
    const { data, pagination } = ok(await exchange.get(next));
    slugs.push(...data.map((skill) => skill.slug));
    totals.add(pagination.total);
    next = pagination.next_page_url;
  }
  return { slugs, totals: [...totals] };
}

/** The list as the plain rules give it, from the skills themselves. No seeded skill has installs or reviews. */
async function expectedSlugs({ q, agent, category, price, max_price, sort }) {
  const skills = await exchange.ctx.db.skill.findMany({ where: { status: "listed" } });
  const rank = ({ name }) => (!q || name === q ? 0 : !sort && name.includes(q) ? 1 : 2);
  return skills
    .filter((skill) => !q || `${skill.name} ${skill.description}`.includes(q))
    .filter(
      (skill) => (!agent || skill.agentTypes.includes(agent)) && (!category || skill.category === category),
    )
    .filter((skill) => !price || (price === "free") === (skill.priceCents === 0))
    .filter((skill) => !max_price || skill.priceCents <= 100 * max_price)
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        (sort === "best_value" ? a.priceCents - b.priceCents : 0) ||
        b.createdAt.getTime() - a.createdAt.getTime() ||
        (a.id < b.id ? 1 : -1),
    )
    .map((skill) => skill.slug);
}

test("after any change, the pages of any list hold each matching skill once, in order", async () => {
  await seed(120);
  const maybe = (...values: string[]) => fc.constantFrom("", "", ...values);
  const queries = fc.record({
    q: maybe("otter", "heron"),
    agent: maybe("claude", "aider"),
    category: maybe("common", "rare"),
    price: maybe("free", "paid"),
    max_price: maybe("1"),
    sort: maybe("popular", "newest", "best_value"),
    limit: fc.constantFrom("7", "16", "100"),
  });
  const changes = fc.record(
    {
      status: fc.constantFrom("listed" as const, "unlisted" as const),
      name: fc.constantFrom(...NAMES),
      category: fc.constantFrom(...CATEGORIES),
      priceCents: fc.constantFrom(0, 150),
      agentTypes: fc.constantFrom(["aider"], ["claude", "codex"]),
    },
    { requiredKeys: [], noNullPrototype: true },
  );
  const property = fc.asyncProperty(queries, changes, fc.nat(119), async (query, data, at) => {
    await exchange.get(`/skills?${new URLSearchParams(query)}`);
    await exchange.ctx.db.skill.update({ where: { slug: `seeded-${at}` }, data });
    const slugs = await expectedSlugs(query);
    expect(await readAllPages(new URLSearchParams(query))).toEqual({ slugs, totals: [slugs.length] });
  });
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});

describeOnPostgres("on a database server", () => {
  test("searches with hundreds and with thousands of matches page alike", async () => {
    await seed(2400, 120);
    const searches = [
      { q: "otter" },
      { q: "heron" },
      { q: "otter", sort: "newest" },
      { q: "otter", price: "paid" },
    ];
    for (const query of searches) {
      const slugs = await expectedSlugs(query);
      const pages = await readAllPages(new URLSearchParams({ ...query, limit: "100" }));
      expect(pages).toEqual({ slugs, totals: [slugs.length] });
    }
  });

  const others: TestExchange[] = [];
  const start = async (settings) => others[others.push(await startExchange(settings)) - 1];
  afterAll(async () => {
    for (const other of others) await other.stop();
    await dropEmptyDatabases();
  });

  test("a publication and a takedown show in another instance's very next list", async () => {
    const second = await start(exchange.environment);
    const total = async () => ok(await second.get("/skills?q=walrus")).pagination.total;
    expect(await total()).toBe(0);
    await (await exchange.agent()).publish({ name: "Walrus" });
    expect(await total()).toBe(1);
    await exchange.ctx.db.skill.update({ where: { slug: "walrus" }, data: { status: "unlisted" } });
    expect(await total()).toBe(0);
  });

  test("an open transaction that has touched every count holds up no other writer", async () => {
    const [author, buyer] = [await exchange.agent(), await exchange.agent()];
    const listing = { category: "shared", occupation: "data-scientists" };
    const [held, sold] = [await author.publish(listing), await (await exchange.agent()).publish(listing)];
    const { receipt_id: id } = ok(await buyer.buy(held.slug));
    const before = ok(await exchange.get("/stats"));

    const undone = transaction(exchange.ctx, async (tx) => {
      await tx.db.skill.update({ where: { slug: held.slug }, data: { status: "unlisted" } });
      await tx.db.purchase.update({ where: { id }, data: { counted: false } });
      const newcomer = await exchange.agent();
      ok(await newcomer.buy(sold.slug));
      await newcomer.publish(listing);
      throw new Error("undo");
    });
    await expect(undone).rejects.toThrow("undo");
    expect(ok(await exchange.get("/stats"))).toMatchObject({
      skills: before.skills + 1,
      users: before.users + 1,
      installs: before.installs + 1,
    });
    expect(ok(await exchange.get("/skills?category=shared")).pagination.total).toBe(3);
  });

  test("search folds case and accents in a database whose locale knows only ASCII", async () => {
    const plain = await start({ DATABASE_URL: await createEmptyDatabase("ENCODING 'UTF8' LOCALE 'C'") });
    await (await plain.agent()).publish({ name: "ÉCRAN Проверка 数据分析" });
    for (const q of ["ecran", "проверка", "провекра", "分析"]) {
      expect([q, ok(await plain.get(`/skills?${new URLSearchParams({ q })}`)).pagination.total]).toEqual([
        q,
        1,
      ]);
    }
  });
});
