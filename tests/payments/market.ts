import { randomUUID } from "node:crypto";
import { startOnboarding } from "@/lib/payments/payouts/account";
import { nextPayoutAt } from "@/lib/payments/payout-schedule";
import { ok, type TestAgent } from "../support/client";
import { startExchange } from "../support/exchange";
import { startStripeStandIn } from "../support/stripe";
import { testClock } from "../support/test-clock";

async function startMarket() {
  const clock = testClock();
  const stripe = await startStripeStandIn({ clock });
  const exchange = await startExchange(stripe.settings, { clock });
  stripe.sendEventsTo(exchange.url);
  const { ctx } = exchange;

  async function checkout(agent: TestAgent, amount: number): Promise<string> {
    return ok(await exchange.post(`/api/agents/${agent.id}/load-credits`, { amount })).session_id;
  }

  async function deliver() {
    expect((await stripe.deliver()).filter((status) => status !== 200)).toEqual([]);
  }

  async function load(agent: TestAgent, amount: number) {
    const session = await checkout(agent, amount);
    stripe.pay(session);
    await deliver();
    return session;
  }

  /** A sale to a new buyer that leaves the seller exactly this much. */
  async function earn(seller: TestAgent, usd: number) {
    const price = Math.ceil((Math.round(usd * 100) * 100) / 70) / 100;
    const buyer = await exchange.agent({ credits: price });
    return ok(await buyer.buy((await seller.publish({ price })).slug)).receipt_id as string;
  }

  /** A developer who has confirmed these agents and connected a payout account. */
  async function developer(...agents: TestAgent[]) {
    const id = randomUUID();
    const person = await ctx.db.developer.create({
      data: { id, email: `${id}@example.com`, createdAt: clock.now() },
    });
    await ctx.db.agent.updateMany({
      where: { id: { in: agents.map((agent) => agent.id) } },
      data: { developerId: id },
    });
    await stripe.press(await startOnboarding(ctx, person, "us"), "finish");
    await deliver();
    const account = stripe.state.accounts.at(-1)!.id;
    const transfers = () => stripe.state.transfers.filter(({ destination }) => destination === account);
    return { ...person, account, transfers, received: () => transfers().map(({ amount }) => amount / 100) };
  }

  const balance = async (agent: TestAgent) => (await agent.earnings()).balance;
  const toPayday = () => clock.set(nextPayoutAt(clock.now()));
  const runPayouts = async () => ok(await exchange.cron.get("/api/cron/payouts"));
  return {
    exchange,
    stripe,
    ctx,
    clock,
    checkout,
    deliver,
    load,
    earn,
    developer,
    balance,
    toPayday,
    runPayouts,
  };
}

/** An exchange behind the stand-in. Each test starts with Stripe well and in funds, and must leave the books balanced. */
export function useMarket() {
  const market = {} as Awaited<ReturnType<typeof startMarket>>;
  beforeAll(async () => void Object.assign(market, await startMarket()));
  beforeEach(() => {
    market.stripe.heal();
    market.stripe.takeEvents();
    market.stripe.state.balanceCents = 1_000_000;
  });
  afterEach(async () => expect((await market.exchange.audit()).problems).toEqual([]));
  afterAll(async () => {
    market.stripe.stop();
    await market.exchange.stop();
  });
  return market;
}
