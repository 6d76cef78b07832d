import fc from "fast-check";
import { currentPeriod } from "@/lib/payments/payout-schedule";
import { findPayoutAccount, startOnboarding } from "@/lib/payments/payouts/account";
import { haltPayouts, resumePayouts } from "@/lib/payments/payouts/halt";
import { planPayout, totalCents } from "@/lib/payments/payouts/plan";
import { reservePayout } from "@/lib/payments/payouts/reserve";
import { runDuePayouts } from "@/lib/payments/payouts/run";
import { LEASE_MS, sendPayout } from "@/lib/payments/payouts/transfer";
import { stripeClient } from "@/lib/payments/stripe/client";
import { DAY_MS, HOUR_MS } from "@/lib/platform/clock";
import { ok, type TestAgent } from "../support/client";
import { describeOnPostgres, startExchange, type TestExchange } from "../support/exchange";
import { useMarket } from "./market";

const m = useMarket();
const SEND = "POST /v1/transfers";
const blockers = async (agent: TestAgent) =>
  (await agent.earnings()).payout_blockers.map(({ code }: { code: string }) => code);
const payoutsOf = async ({ id }: { id: string }) =>
  ok(await m.exchange.operator.get(`/api/operator/payouts?developer_id=${id}`)).data;
const statuses = async (dev: { id: string }) =>
  (await payoutsOf(dev)).map(({ status }: { status: string }) => status);

async function earner(usd: number, fields = {}) {
  const agent = await m.exchange.agent(fields);
  await m.earn(agent, usd);
  return agent;
}

async function owed(usd = 14) {
  const agent = await earner(usd);
  const dev = await m.developer(agent);
  m.toPayday();
  return { agent, dev };
}

async function reserve(dev: { id: string }) {
  return (await reservePayout(
    m.ctx,
    (await findPayoutAccount(m.ctx, dev.id))!,
    currentPeriod(m.clock.now(), 0),
  ))!;
}

describe("who is paid", () => {
  test("two agents with 6 each get one transfer of 12, and a mere claim on the address adds nothing", async () => {
    const agents = [await earner(6), await earner(6)];
    const dev = await m.developer(...agents);
    const claimant = await earner(14, { developer_email: dev.email });
    expect([await blockers(agents[0]), await blockers(claimant)]).toEqual([[], ["agent_not_confirmed"]]);
    await m.runPayouts();
    expect(dev.received()).toEqual([]);
    m.toPayday();
    expect(await m.runPayouts()).toMatchObject({ paid: 1, paid_amount: 12 });
    await m.deliver();
    await m.runPayouts();
    expect([dev.received(), await m.balance(claimant)]).toEqual([[12], 14]);
    for (const agent of agents) {
      expect((await agent.events("payout_completed")).map(({ data }) => data)).toEqual([
        { amount: 6, stripe_transfer_id: dev.transfers()[0].id },
      ]);
    }
  });

  test("9.99 gets none, and loaded credits are never paid out", async () => {
    const { agent, dev } = await owed(9.99);
    await m.load(agent, 100);
    await m.runPayouts();
    expect([dev.received(), await blockers(agent)]).toEqual([[], ["below_minimum"]]);
    await m.earn(agent, 0.01);
    m.toPayday();
    await m.runPayouts();
    expect([dev.received(), await m.balance(agent)]).toEqual([[10], 100]);
  });

  test("a late run pays what was earned in time and is still held", async () => {
    const { agent, dev } = await owed(21);
    m.clock.advance(3 * DAY_MS);
    await m.earn(agent, 7);
    ok(
      await m.exchange.operator.post(`/api/operator/purchases/${await m.earn(agent, 7)}/refund`, {
        reason: "Test",
      }),
    );
    ok(await agent.buy((await (await m.exchange.agent()).publish({ price: 5 })).slug));
    await m.runPayouts();
    expect([dev.received(), await m.balance(agent)]).toEqual([[16], 7]);
  });

  test("earnings within the holding period wait", async () => {
    m.toPayday();
    const agent = await earner(14);
    const dev = await m.developer(agent);
    m.clock.advance(25 * DAY_MS);
    await m.earn(agent, 7);
    m.toPayday();
    await runDuePayouts({ ...m.ctx, settings: { ...m.ctx.settings, PAYOUT_HOLD_DAYS: 7 } });
    expect(dev.received()).toEqual([14]);
  });

  test("a sibling's debt is repaid first, and a banned sibling's earnings stay", async () => {
    const [rich, debtor, banned, seller] = [
      await earner(21),
      await m.exchange.agent(),
      await earner(7),
      await m.exchange.agent(),
    ];
    const session = await m.load(debtor, 5);
    ok(await debtor.buy((await seller.publish({ price: 5 })).slug));
    m.stripe.refund(session);
    await m.ctx.db.agent.update({ where: { id: banned.id }, data: { bannedAt: m.clock.now() } });
    const dev = await m.developer(rich, debtor, banned);
    expect(await blockers(rich)).toEqual(["debt"]);
    m.toPayday();
    await m.runPayouts();
    expect([dev.received(), await blockers(debtor)]).toEqual([[16], ["below_minimum"]]);
  });

  test("a halt or a restricted account delays the payout", async () => {
    const { agent, dev } = await owed();
    await haltPayouts(m.ctx, "The audit is unbalanced.");
    expect([(await m.runPayouts()).stopped_by, await blockers(agent)]).toEqual([
      "payouts_halted",
      ["payouts_halted"],
    ]);
    await resumePayouts(m.ctx);
    m.stripe.setAccountStatus(dev.account, "restricted");
    await m.runPayouts();
    expect([dev.received(), await blockers(agent)]).toEqual([[], ["payout_account_not_ready"]]);
    m.stripe.setAccountStatus(dev.account, "active");
    await m.deliver();
    expect(await blockers(agent)).toEqual([]);
    await m.runPayouts();
    expect(dev.received()).toEqual([14]);
  });

  test("onboarding reuses the account until it is closed, and explains a refused country", async () => {
    const dev = await m.developer();
    await startOnboarding(m.ctx, dev, "DE");
    expect(m.stripe.state.accounts.at(-1)?.id).toBe(dev.account);
    m.stripe.setAccountStatus(dev.account, "closed");
    await m.deliver();
    await expect(startOnboarding(m.ctx, dev, "ZZ")).rejects.toThrow("would not open a payout account in ZZ");
    await startOnboarding(m.ctx, dev, "US");
    expect((await findPayoutAccount(m.ctx, dev.id))?.stripeAccountId).not.toBe(dev.account);
  });

  test("a plan neither makes nor loses a cent", () => {
    const amounts = fc.array(
      fc.record({ payableCents: fc.nat(3000), debtCents: fc.oneof(fc.constant(0), fc.nat(2000)) }),
      { maxLength: 5 },
    );
    const property = fc.property(amounts, (rows) => {
      const sum = (field: "payableCents" | "debtCents") => rows.reduce((cents, row) => cents + row[field], 0);
      const plan = planPayout(rows.map((row, at) => ({ ...row, agentId: String(at) })));
      expect(plan === null).toBe(sum("payableCents") < 1000);
      if (!plan) return;
      const net = sum("payableCents") - sum("debtCents");
      expect(totalCents(plan.shares)).toBe(net >= 1000 ? net : 0);
      expect([totalCents(plan.contributions), totalCents(plan.repayments)]).toEqual(
        Array(2).fill(Math.min(sum("payableCents"), sum("debtCents"))),
      );
      rows.forEach((row, at) =>
        expect(
          totalCents([...plan.shares, ...plan.contributions].filter(({ agentId }) => agentId === String(at))),
        ).toBeLessThanOrEqual(row.payableCents),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("an interrupted payout makes exactly one transfer", () => {
  async function expectPaidOnce({ agent, dev }: Awaited<ReturnType<typeof owed>>) {
    m.stripe.heal();
    await m.runPayouts();
    await m.deliver();
    expect([dev.received(), await statuses(dev), await m.balance(agent)]).toEqual([[14], ["paid"], 0]);
    expect(await agent.events("payout_completed")).toHaveLength(1);
  }

  test("before the call", async () => {
    const due = await owed();
    await reserve(due.dev);
    expect((await m.exchange.audit()).payout_reserves).toBe(14);
    await expectPaidOnce(due);
  });

  test.each(["unreachable", "rate_limited", "server_error", "server_error_after", "lost_reply"] as const)(
    "by %s, retried after the key has expired",
    async (fault) => {
      const due = await owed();
      m.stripe.fail(SEND, fault);
      expect((await m.runPayouts()).errors).toBe(1);
      expect([await statuses(due.dev), (await m.exchange.audit()).problems]).toEqual([["reserved"], []]);
      m.clock.advance(25 * HOUR_MS);
      await expectPaidOnce(due);
    },
  );

  test("by a time-out after Stripe accepted it", async () => {
    const due = await owed();
    const payout = await reserve(due.dev);
    const impatient = { ...m.ctx, services: new Map() };
    (await stripeClient(impatient))._setApiField("timeout", 200);
    m.stripe.fail(SEND, "hang");
    await expect(sendPayout(impatient, payout)).rejects.toMatchObject({ code: "unavailable" });
    await expectPaidOnce(due);
  });

  test("before settling, by a sender that wakes after its lease and its key have run out", async () => {
    const due = await owed();
    const pause = m.stripe.pause(SEND);
    const stalled = m.runPayouts();
    await pause.reached;
    m.clock.advance(DAY_MS + LEASE_MS);
    await expectPaidOnce(due);
    pause.resume();
    await stalled;
    await expectPaidOnce(due);
  });

  test("a refusal returns the money, and the next attempt waits for the balance and uses a new key", async () => {
    const { agent, dev } = await owed();
    m.stripe.state.balanceCents = 0;
    expect((await m.runPayouts()).refused).toBe(1);
    expect([await m.balance(agent), (await payoutsOf(dev))[0].failure]).toEqual([14, "balance_insufficient"]);
    m.stripe.state.balanceCents = 1399;
    expect([(await m.runPayouts()).refused, (await payoutsOf(dev)).length]).toEqual([1, 1]);
    m.stripe.state.balanceCents = 1400;
    await m.runPayouts();
    expect(dev.received()).toEqual([14]);
  });

  describeOnPostgres("on two instances", () => {
    let second: TestExchange;
    beforeAll(async () => void (second = await startExchange(m.exchange.environment, { clock: m.clock })));
    afterAll(() => second.stop());

    test("run six times at once", async () => {
      const due = await owed();
      const runs = await Promise.all(
        Array.from({ length: 6 }, (_, turn) =>
          (turn % 2 ? second : m.exchange).cron.post("/api/cron/payouts"),
        ),
      );
      expect(runs.map((run) => ok(run).errors)).toEqual(Array(6).fill(0));
      await expectPaidOnce(due);
    });
  });
});

test("a reversal goes back to the earnings, with or without its event, and waits for next month", async () => {
  const { agent, dev } = await owed();
  await m.runPayouts();
  m.stripe.reverseTransfer(dev.transfers()[0].id, 400);
  await m.deliver();
  expect(await m.balance(agent)).toBe(4);
  m.stripe.reverseTransfer(dev.transfers()[0].id);
  m.clock.advance(DAY_MS);
  await m.runPayouts();
  expect([await m.balance(agent), dev.received()]).toEqual([14, [14]]);
  m.toPayday();
  await m.runPayouts();
  expect(dev.received()).toEqual([14, 14]);
});

test("the audit reports a transfer too many until it is reversed, and a top-up that misses its target", async () => {
  const { agent, dev } = await owed();
  await m.runPayouts();
  const { amount, currency, destination, transfer_group } = dev.transfers()[0];
  const extra = await (
    await stripeClient(m.ctx)
  ).transfers.create({ amount, currency, destination, transfer_group: transfer_group! });
  const where = { sessionId: await m.load(agent, 5) };
  await m.ctx.db.topUp.update({ where, data: { refundedCents: 1 } });
  expect((await m.exchange.audit()).problems).toEqual([
    expect.stringContaining("should have credited 499"),
    expect.stringContaining(extra.id),
  ]);
  await m.ctx.db.topUp.update({ where, data: { refundedCents: 0 } });
  m.stripe.reverseTransfer(extra.id);
  await m.deliver();
});
