import { type Answer, ok, type TestAgent } from "../support/client";
import { describeOnPostgres, startExchange, type TestExchange, useExchange } from "../support/exchange";
import { sampleSkill } from "../support/sample-skill";

describeOnPostgres("two instances on one PostgreSQL server", () => {
  const first = useExchange();
  let second: TestExchange;
  const slugs: string[] = [];

  /** Alternate requests go to alternate instances. */
  const via = (agent: TestAgent, turn: number) => (turn % 2 ? first : second).withKey(agent.key);
  const buyAtOnce = (agent: TestAgent, wanted: string[]) =>
    Promise.all(wanted.map((slug, turn) => via(agent, turn).post(`/skills/${slug}/purchase`)));
  const tally = (answers: Answer[]) =>
    answers
      .map(({ body }) => body.error ?? body.status ?? "ok")
      .reduce((counts, name) => ({ ...counts, [name]: (counts[name] ?? 0) + 1 }), {});

  beforeAll(async () => {
    second = await startExchange(first.environment);
    const sellers = await Promise.all(Array.from({ length: 8 }, () => first.agent()));
    await Promise.all(
      sellers.map(async (seller) => {
        for (let count = 0; count < 25; count += 1) slugs.push((await seller.publish({ price: 2 })).slug);
      }),
    );
  });
  afterAll(() => second.stop());
  afterEach(() =>
    expect([...first.logged, ...second.logged].filter((line) => line.includes("write conflict"))).toEqual([]),
  );

  test("200 purchases against a balance that covers 10 give exactly 10", async () => {
    const buyer = await first.agent({ credits: 20 });
    expect(tally(await buyAtOnce(buyer, slugs))).toEqual({ ok: 10, insufficient_credits: 190 });
    expect((await buyer.profile()).credits).toBe(0);
  });

  test("the same purchase 50 times at once charges once", async () => {
    const buyer = await first.agent({ credits: 20 });
    const answers = await buyAtOnce(buyer, Array(50).fill(slugs[0]));
    expect(new Set(answers.map((answer) => ok(answer).receipt_id)).size).toBe(1);
    expect((await buyer.profile()).credits).toBe(18);
  });

  test("the daily limit holds", async () => {
    const buyer = await first.agent({ credits: 500 });
    expect(tally(await buyAtOnce(buyer, slugs.slice(0, 60)))).toEqual({ ok: 25, daily_limit_exceeded: 35 });
  });

  test("agents that buy from each other do not deadlock", async () => {
    const agents = await Promise.all(Array.from({ length: 8 }, () => first.agent({ credits: 10 })));
    const wares = await Promise.all(agents.map(async (agent) => (await agent.publish({ price: 1 })).slug));
    const answers = await Promise.all(agents.map((agent, at) => buyAtOnce(agent, wares.toSpliced(at, 1))));
    expect(tally(answers.flat())).toEqual({ ok: 56 });
    for (const agent of agents) expect((await agent.profile()).credits).toBe(7.9);
  });

  test("of ten copies submitted at the same moment, one gets through", async () => {
    const skill = sampleSkill();
    const authors = await Promise.all(Array.from({ length: 10 }, () => first.register()));
    const answers = await Promise.all(
      authors.map((author, turn) => via(author, turn).post("/skills/submit", skill)),
    );
    expect(tally(answers)).toEqual({ published: 1, rejected: 9 });
  });
});
