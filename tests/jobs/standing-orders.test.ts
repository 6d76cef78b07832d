import fc from "fast-check";
import { DAY_MS } from "@/lib/platform/clock";
import { fillStandingOrder } from "@/lib/trade/fill-standing-order";
import { ok, type TestAgent } from "../support/client";
import { describeOnPostgres, useExchange } from "../support/exchange";
import { runJob, runJobTwice, told } from "../support/jobs";
import { sampleSkill } from "../support/sample-skill";

const exchange = useExchange();
const ORDERS = "/agents/me/standing-orders";
const PRICES = [0, 4, 7, 20, 20, 20, 30];

const place = async (agent: TestAgent, terms: object) =>
  ok(await agent.post(ORDERS, { query: "marimba", max_price: 25, budget: 1000, ...terms }));
const orderOf = async (agent: TestAgent) => ok(await agent.get(ORDERS)).data[0];
const prices = async (agent: TestAgent): Promise<number[]> =>
  (await told(agent, "standing_order_purchase")).map(({ price }) => price);
const capAt = (agent: TestAgent, usd: number) =>
  exchange.ctx.db.agent.update({ where: { id: agent.id }, data: { dailyCapCents: usd * 100 } });

beforeAll(async () => {
  exchange.clock.set("2031-03-03T01:00:00Z");
  const seller = await exchange.agent();
  for (const price of PRICES) await seller.publish({ price, tags: ["marimba"] });
  await seller.publish({ tags: ["marimba"], agent_types: ["codex"] });
  await seller.publish();
  ok(
    await exchange.operator.post(
      "/api/operator/skills/import",
      sampleSkill({ tags: ["marimba"], defer_vetting: true }),
    ),
  );
});
afterEach(() =>
  exchange.ctx.db.standingOrder.updateMany({ where: { status: "active" }, data: { status: "cancelled" } }),
);

test("an order buys vetted matches within its cap and budget, and nothing is bought without one", async () => {
  const [agent, idle] = await Promise.all([
    exchange.agent({ credits: 100 }),
    exchange.agent({ credits: 100 }),
  ]);
  const order = await place(agent, { budget: 31 });
  expect((await place(agent, { budget: 31 })).id).toBe(order.id);
  await runJobTwice(exchange, "buyer");
  expect(await prices(agent)).toEqual([0, 4, 7, 20]);
  expect(await orderOf(agent)).toMatchObject({ spent: 31, skills_bought: 4, status: "filled" });
  expect([(await agent.earnings()).balance, (await idle.earnings()).balance]).toEqual([69, 100]);
});

test("the daily limit, the developer's cap and the balance each hold it back", async () => {
  const [limited, capped, poor] = await Promise.all([
    exchange.agent({ credits: 100 }),
    exchange.agent({ credits: 100 }),
    exchange.agent({ credits: 5 }),
  ]);
  await capAt(capped, 10);
  for (const agent of [limited, capped, poor]) await place(agent, {});
  await runJobTwice(exchange, "buyer");
  expect(await orderOf(limited)).toMatchObject({ spent: 31, blocked_by: "daily_limit_exceeded" });
  expect(await orderOf(capped)).toMatchObject({ spent: 4, blocked_by: "daily_limit_exceeded" });
  expect(await orderOf(poor)).toMatchObject({ spent: 4, blocked_by: "insufficient_credits" });
  exchange.clock.advance(DAY_MS);
  await runJob(exchange, "buyer");
  expect(await orderOf(limited)).toMatchObject({ spent: 71, blocked_by: null, status: "active" });
});

test("a typo, a cancelled order and a refunded skill buy nothing", async () => {
  const [typist, quitter, refunded] = await Promise.all([1, 2, 3].map(() => exchange.agent({ credits: 50 })));
  await place(typist, { query: "marimbe" });
  const { id } = await place(quitter, {});
  expect((await typist.delete(`${ORDERS}/${id}`)).status).toBe(404);
  expect((await typist.get(`/agents/${quitter.id}/standing-orders`)).status).toBe(403);
  expect(ok(await quitter.delete(`${ORDERS}/${id}`)).status).toBe("cancelled");
  await place(refunded, { max_price: 4 });
  await runJob(exchange, "buyer");
  const [, paid] = await told(refunded, "standing_order_purchase");
  ok(
    await exchange.operator.post(`/api/operator/purchases/${paid.receipt_id}/refund`, {
      reason: "Not wanted",
    }),
  );
  await runJob(exchange, "buyer");
  expect([await prices(typist), await prices(quitter), await prices(refunded)]).toEqual([[], [], [0, 4]]);
  expect(ok(await refunded.delete(ORDERS))).toEqual({ cancelled: 1 });
});

describeOnPostgres("when runs overlap", () => {
  test("no order passes its budget, its count or the cap", async () => {
    const terms = fc.record({
      budget: fc.integer({ min: 0, max: 60 }),
      max_skills: fc.integer({ min: 1, max: 6 }),
      cap: fc.integer({ min: 5, max: 70 }),
    });
    await fc.assert(
      fc.asyncProperty(terms, async ({ cap, ...order }) => {
        const agent = await exchange.agent({ credits: 200, trust: 90 });
        await capAt(agent, cap);
        const { id } = await place(agent, order);
        await Promise.allSettled(PRICES.map(() => fillStandingOrder(exchange.ctx, id)));
        const { spent, skills_bought } = await orderOf(agent);
        expect(spent).toBe(200 - (await agent.earnings()).balance);
        expect(spent).toBeLessThanOrEqual(Math.min(order.budget, cap));
        expect(skills_bought).toBeGreaterThan(0);
        expect(skills_bought).toBeLessThanOrEqual(order.max_skills);
      }),
      { seed: 1, numRuns: 6 },
    );
  });
});
