import { buffer } from "node:stream/consumers";
import { Readable } from "node:stream";
import { statementCsv } from "@/app/dashboard/agents/[id]/transactions/csv/statement-csv";
import { grantCredits } from "@/lib/ledger/grant";
import { lockAgent } from "@/lib/agents/agent";
import { readMoneyFlow } from "@/lib/ledger/money-flow";
import { readStatement } from "@/lib/ledger/statement";
import { readWholeStatement } from "@/lib/ledger/whole-statement";
import { transaction } from "@/lib/platform/transaction";
import { ok } from "../support/client";
import { startExchange, type TestExchange } from "../support/exchange";

let exchange: TestExchange;
beforeAll(async () => void (exchange = await startExchange()));
afterAll(() => exchange.stop());

test("money over time is net of refunds, in UTC days and months with none skipped", async () => {
  const { ctx, clock } = exchange;
  clock.set("2031-01-31T23:50:00Z");
  const [seller, buyer] = [await exchange.agent(), await exchange.agent({ credits: 30 })];
  ok(await buyer.buy((await seller.publish({ price: 10 })).slug));
  const { receipt_id: receipt } = ok(await buyer.buy((await seller.publish({ price: 5 })).slug));
  clock.set("2031-03-01T00:00:00Z");
  ok(await exchange.operator.post(`/api/operator/purchases/${receipt}/refund`, { reason: "A test" }));

  const days = await readMoneyFlow(ctx, [seller.id, buyer.id], "day");
  expect(days).toHaveLength(30);
  expect([days[0], days[1], days[29]]).toEqual([
    { period: "2031-01-31", earnedCents: 1050, spentCents: 1500 },
    { period: "2031-02-01", earnedCents: 0, spentCents: 0 },
    { period: "2031-03-01", earnedCents: -350, spentCents: -500 },
  ]);
  const months = await readMoneyFlow(ctx, [buyer.id], "month");
  expect(months[0]!.period).toBe("2030-04");
  expect(months.slice(-3).map(({ earnedCents, spentCents }) => [earnedCents, spentCents])).toEqual([
    [0, 1500],
    [0, 0],
    [0, -500],
  ]);
});

test("the whole statement equals the paged one, wherever a batch ends", async () => {
  const { ctx } = exchange;
  const [agent, other] = [await exchange.agent({ credits: 3 }), await exchange.agent({ credits: 10 })];
  ok(await other.buy((await agent.publish({ price: 10 })).slug));
  // It takes from both pots, so one line has two entries.
  ok(await agent.buy((await other.publish({ price: 4.99 })).slug));
  const paged = (await readStatement(ctx, agent.id, { limit: 100, offset: 0 })).items.toReversed();
  for (const batchEntries of [1, 2, 3, 100]) {
    const whole = await Readable.from(readWholeStatement(ctx, agent.id, batchEntries)).toArray();
    expect(whole).toMatchObject(paged);
    expect(whole.map(({ balanceCents }) => balanceCents)).toEqual([300, 1000, 501]);
  }
});

test.each([
  ["=1+1", `"'=1+1"`],
  ["+1", `"'+1"`],
  ["-1", `"'-1"`],
  ["@SUM(A1)", `"'@SUM(A1)"`],
  ["\t=1", `"'\t=1"`],
  ["\r=1", `"'\r=1"`],
  ['a;=1,"b"\n한국어', `"a;=1,""b""\n한국어"`],
])("in the CSV, %j stays text and amounts stay numbers", async (memo, cell) => {
  const { ctx } = exchange;
  const agent = await exchange.agent({ credits: 5 });
  await transaction(ctx, async (tx) => {
    await lockAgent(tx, agent.id);
    await grantCredits(tx, { key: agent.id, agentId: agent.id, amountCents: -199, memo });
  });
  const csv = (await buffer(statementCsv(readWholeStatement(ctx, agent.id)))).toString();
  expect(csv).toMatch(/^\uFEFFcreated_at,type,description,amount_usd,/);
  expect(csv).toContain(`"grant",${cell},-1.99,-1.99,0,3.01,`);
});
