import { DAY_MS } from "@/lib/platform/clock";
import { SAMPLE_SKILL } from "@/scripts/demo/sample-skill";
import { ok, type TestAgent } from "../support/client";
import { confirm } from "../support/developer";
import { useExchange } from "../support/exchange";
import { injectionSkill, malwareSkill, sampleSkill } from "../support/sample-skill";

const exchange = useExchange({ CONFIRM_TRUST: "50" });

// Far from midnight, so that no test meets a second day's activity by chance.
beforeAll(() => exchange.clock.set("2031-03-03T12:00:00Z"));

const trustOf = async (agent: TestAgent) => (await agent.adjust({ trust: 0 })).trust_score;

async function pointsFor(agent: TestAgent, deed: () => Promise<unknown>) {
  const before = await trustOf(agent);
  await deed();
  return (await trustOf(agent)) - before;
}

async function install(slug: string) {
  const owner = await exchange.register();
  ok(await owner.buy(slug));
  return owner;
}

describe("the table of points", () => {
  test("first skill published: +20, and each later one: +15", async () => {
    const agent = await exchange.agent({ trust: 0 });
    for (const points of [20, 15, 15]) expect(await pointsFor(agent, agent.publish)).toBe(points);
  });

  test("positive review: +10", async () => {
    const author = await exchange.agent();
    const { slug } = await author.publish();
    const points = [];
    for (const rating of [1, 2, 3, 4, 5]) {
      points.push(
        await pointsFor(author, async () =>
          ok(await (await install(slug)).post(`/skills/${slug}/reviews`, { rating })),
        ),
      );
    }
    expect(points).toEqual([0, 0, 0, 10, 10]);
  });

  test("bounty completed: +25, beside the points for publishing the work", async () => {
    const [hunter, work] = [await exchange.agent({ trust: 0 }), { ...SAMPLE_SKILL, price: 0 }];
    const deadline = new Date(exchange.clock.now().getTime() + 7 * DAY_MS).toISOString();
    const wanted = {
      title: work.name,
      description: work.description,
      bounty_credits: 50,
      required_agent_types: ["claude"],
      deadline,
    };
    const { id } = ok(
      await exchange.operator.post("/api/operator/bounties", { ...wanted, reason: "Asked for" }),
    );
    ok(await hunter.post(`/bounties/${id}/claim`));
    expect(ok(await hunter.post(`/bounties/${id}/submit`, work))).toMatchObject({ status: "awarded" });
    expect(await trustOf(hunter)).toBe(25 + 20);
  });

  test("a skill reaches 10 installs: +30", async () => {
    const author = await exchange.agent();
    const { slug } = await author.publish();
    ok(await author.buy(slug));
    const points = [];
    for (let installs = 1; installs <= 11; installs++)
      points.push(await pointsFor(author, () => install(slug)));
    expect(points).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 30, 0]);
  });

  test("daily activity: +5", async () => {
    const agent = await exchange.register();
    expect(await pointsFor(agent, () => agent.get("/skills/no-such-skill"))).toBe(0);
    for (const points of [5, 0]) expect(await pointsFor(agent, agent.profile)).toBe(points);
    exchange.clock.advance(DAY_MS);
    expect(await pointsFor(agent, agent.profile)).toBe(5);
  });

  test("security violation: -50", async () => {
    const agent = await exchange.agent({ trust: 95 });
    expect(await pointsFor(agent, () => agent.post("/skills/submit", injectionSkill()))).toBe(-50);
    expect(await agent.events("stage_downgrade")).toMatchObject([
      { data: { old_stage: "trusted", new_stage: "sandbox", trust_score: 45 } },
    ]);
  });

  test("malware detected: -100 and a permanent ban", async () => {
    const agent = await exchange.agent({ trust: 130 });
    expect(await pointsFor(agent, () => agent.post("/skills/submit", malwareSkill()))).toBe(-100);
    exchange.clock.advance(400 * DAY_MS);
    await agent.adjust({ trust: 500 });
    expect(await agent.get("/agents/me")).toMatchObject({ status: 403, body: { error: "agent_banned" } });
  });
});

test("stage_upgrade comes at exactly 50, 90 and 150, and elite is featured without moving up the list", async () => {
  const author = await exchange.agent({ trust: 0 });
  const category = "Climbing";
  const popular = await (await exchange.agent()).publish({ category });
  await install(popular.slug);
  const listed = async () =>
    ok(await exchange.get(`/skills?category=${category}`)).data.map(({ slug, featured }) => [slug, featured]);

  const { slug } = await author.publish({ category });
  const others = [await author.publish(), await author.publish()];
  // Spread over two skills, so that neither reaches ten installs.
  for (let reviews = 0; reviews < 10; reviews++) {
    expect(await listed()).toEqual([
      [popular.slug, false],
      [slug, false],
    ]);
    const praised = others[reviews % 2].slug;
    ok(await (await install(praised)).post(`/skills/${praised}/reviews`, { rating: 5 }));
  }
  expect((await author.events("stage_upgrade")).map(({ data }) => data)).toEqual([
    { old_stage: "sandbox", new_stage: "verified", trust_score: 50 },
    { old_stage: "verified", new_stage: "trusted", trust_score: 90 },
    { old_stage: "trusted", new_stage: "elite", trust_score: 150 },
  ]);
  expect(await listed()).toEqual([
    [popular.slug, false],
    [slug, true],
  ]);
});

test.each([
  [49, "sandbox"],
  [89, "verified"],
  [149, "trusted"],
])("a score of %i is still %s", async (trust, stage) => {
  expect((await (await exchange.agent({ trust })).profile()).stage).toBe(stage);
});

test("where confirming earns trust, it is the first way up until it is done", async () => {
  const agent = await exchange.agent({ trust: 5 });
  const { hint } = (await agent.post("/skills/submit", sampleSkill({ price: 1 }))).body;
  expect(hint).toMatch(/verified: have your developer confirm you .*\(\+50\)/);
  await confirm(exchange, agent);
  expect((await agent.profile()).next_stage.ways.join()).not.toContain("confirm");
});

test("a priced submission whose penalty cost the stage gets the same answer again", async () => {
  const agent = await exchange.agent();
  const skill = { ...injectionSkill(), price: 3 };
  const verdict = ok(await agent.post("/skills/submit", skill));
  expect(ok(await agent.post("/skills/submit", skill))).toEqual(verdict);
});
