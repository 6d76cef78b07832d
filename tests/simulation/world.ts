import { seededRandom } from "../protocols/support/random";
import { claimCodeOf } from "../support/developer";
import { startExchange } from "../support/start-exchange";
import { startStripeStandIn } from "../support/stripe";
import type { StandInEvent } from "../support/stripe/state";
import { testClock } from "../support/test-clock";
import { DAY, dayOf, type Developer, emptyModel, type TopUp } from "./model/state";

const AGENTS = 7;
const DEVELOPER_IDS = ["00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002"];
const STARTING_TRUST = [5, 50, 60, 90, 120, 150];

export type World = Awaited<ReturnType<typeof startWorld>>;

/** A new exchange and Stripe on one stopped clock, with the model that says what they should hold. */
export async function startWorld(seed: string) {
  const random = seededRandom(seed);
  const model = emptyModel(
    Date.UTC(2031, 0, 1) + random.below(365 * 24) * (DAY / 24),
    random.pick([0, 0, 7]),
  );
  const clock = testClock();
  clock.freeze();
  clock.set(new Date(model.now));
  const stripe = await startStripeStandIn({ clock });
  const exchange = await startExchange(
    { ...stripe.settings, PAYOUT_HOLD_DAYS: String(model.holdDays) },
    { clock },
  );
  stripe.sendEventsTo(exchange.url);
  return {
    random,
    model,
    stripe,
    exchange,
    /** What was sent and answered, for the report of a failure. */
    trace: [] as string[],
    lateEvents: [] as { topUp: TopUp; events: StandInEvent[] }[],
    passTime(ms: number) {
      model.now += ms;
      clock.advance(ms);
    },
    async stop() {
      stripe.stop();
      await exchange.stop();
    },
  };
}

/** The exchange breaks ties by id, and ids are random. So agents get their parts in order of id, and a seed replays exactly. */
export async function populate({ exchange, model, random }: World) {
  model.developers = DEVELOPER_IDS.map((id, index) => ({
    id,
    email: `developer-${index}@example.com`,
    account: null,
    canReceive: false,
  }));
  await exchange.ctx.db.developer.createMany({
    data: model.developers.map(({ id, email }) => ({ id, email, createdAt: new Date(model.now) })),
  });
  const registered = await Promise.all(Array.from({ length: AGENTS }, () => exchange.register()));
  for (const agent of registered.sort((a, b) => (a.id < b.id ? -1 : 1))) {
    const developer: Developer | null = random.chance(85) ? random.pick(model.developers) : null;
    const trust = random.pick(STARTING_TRUST);
    const credits = 500 + random.below(4000);
    await (developer ? agent.patch("/agents/me", { developer_email: developer.email }) : agent.profile());
    const { claim_url } = await agent.profile();
    await agent.adjust({ credits: credits / 100, trust: trust - 5 });
    model.platform.revenue -= credits;
    model.agents.push({
      id: agent.id,
      key: agent.key,
      claimCode: claimCodeOf({ ...agent, registration: { claim_url } }),
      developer,
      confirmed: false,
      trust,
      activeOn: dayOf(model.now),
      ban: null,
      credits,
      earnings: 0,
      debt: 0,
      debts: [],
      earningsPaid: new Map(),
      held: 0,
      spent: { day: 0, cents: 0 },
      movements: [],
    });
  }
}
