import { sampleBounty } from "../support/bounties";
import { ok, type TestAgent } from "../support/client";
import { useMarket } from "./market";

const m = useMarket();

async function loadAndSpend(agent: TestAgent, usd: number) {
  const session = await m.load(agent, usd);
  ok(await agent.buy((await (await m.exchange.agent()).publish({ price: usd })).slug));
  return session;
}

/** Returns the way to win it. */
async function dispute(session: string) {
  const { id } = m.stripe.dispute(session);
  await m.deliver();
  return async () => {
    m.stripe.closeDispute(id, "won");
    await m.deliver();
  };
}

async function pots(agent: TestAgent) {
  const { balance, pending_withdrawal: earnings } = await agent.earnings();
  return { credits: balance - earnings, earnings };
}

describe("a won dispute returns what repaid its debt", () => {
  test("each part to the pot that it was bound for", async () => {
    const agent = await m.exchange.agent();
    const win = await dispute(await loadAndSpend(agent, 25));
    await m.earn(agent, 14);
    await m.load(agent, 5);
    await agent.adjust({ credits: 2 });
    await win();
    expect(await pots(agent)).toEqual({ credits: 7, earnings: 14 });
  });

  test("as earnings, if a sibling's payout did", async () => {
    const [agent, sibling] = [await m.exchange.agent(), await m.exchange.agent()];
    await m.developer(agent, sibling);
    const win = await dispute(await loadAndSpend(agent, 25));
    await m.earn(sibling, 28);
    m.toPayday();
    await m.runPayouts();
    await win();
    expect(await pots(agent)).toEqual({ credits: 0, earnings: 25 });
  });

  test("to both pots, if an escrow from both did", async () => {
    const agent = await m.exchange.agent();
    const session = await loadAndSpend(agent, 25);
    await m.earn(agent, 7);
    await agent.adjust({ credits: 3 });
    const { id } = ok(await agent.post("/bounties", sampleBounty(m)));
    const win = await dispute(session);
    ok(await agent.post(`/bounties/${id}/cancel`));
    await win();
    expect(await pots(agent)).toEqual({ credits: 3, earnings: 7 });
  });

  test("and not the earnings that repaid another debt", async () => {
    const agent = await m.exchange.agent();
    const sessions = [await loadAndSpend(agent, 14), await loadAndSpend(agent, 10)];
    const [winFirst, winSecond] = [await dispute(sessions[0]), await dispute(sessions[1])];
    await m.earn(agent, 14);
    await m.load(agent, 10);
    await winSecond();
    expect(await pots(agent)).toEqual({ credits: 10, earnings: 0 });
    await winFirst();
    expect(await pots(agent)).toEqual({ credits: 10, earnings: 14 });
  });
});
