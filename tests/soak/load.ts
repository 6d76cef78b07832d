import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "../protocols/support/random";
import { TEST_SECRETS } from "../support/bare-context";
import { sampleBounty } from "../support/bounties";
import type { TestAgent } from "../support/client";
import { sampleSkill } from "../support/sample-skill";
import { testClock } from "../support/test-clock";
import type { Observer } from "./observer";
import type { Rig } from "./rig";

export const GRANT_CENTS = 1_000_000;
export const REWARD_CENTS = 250;
const TOP_UP_CENTS = 1234;
const CROWD = { buyers: 24, sellers: 4, skills: 8 };
const ELITE = 150;
const PAUSE_MS = 250;

export type Market = Awaited<ReturnType<typeof openMarket>>;

/** The agents, and all that the exchange has acknowledged to them. */
export async function openMarket({ clients: [client] }: Rig) {
  const agents = (count: number, credits: number) =>
    Promise.all(Array.from({ length: count }, () => client.agent({ trust: ELITE, credits })));
  const [buyers, sellers] = [await agents(CROWD.buyers, GRANT_CENTS / 100), await agents(CROWD.sellers, 0)];
  const slugs: string[] = [];
  while (slugs.length < CROWD.skills)
    slugs.push((await sellers[slugs.length % sellers.length].publish({ price: 1.99 })).slug);
  return {
    buyers,
    sellers,
    slugs,
    /** Receipts by buyer and slug. */
    receipts: new Map<string, string>(),
    bountyIds: [] as string[],
    paid: [] as { agentId: string; cents: number }[],
  };
}

type Scene = { rig: Rig; market: Market; observer: Observer; random: Random };

const keyOf = ({ key }: TestAgent) => ({ "x-agent-key": key });
const send = ({ observer, random }: Scene, request: Parameters<Observer["send"]>[1]) =>
  observer.send(random.below(2), request);

/** As a careful client does: it cannot tell whether an unanswered request took effect, so it sends it again. */
async function insist(scene: Scene, request: Parameters<Observer["send"]>[1]) {
  while (scene.observer.problems.length === 0) {
    const answer = await send(scene, request);
    if (answer) return answer;
    await sleep(PAUSE_MS);
  }
  return null;
}

async function buy(scene: Scene) {
  const { market, random, observer } = scene;
  const [buyer, slug] = [random.pick(market.buyers), random.pick(market.slugs.slice(-CROWD.skills))];
  const request = { method: "POST", path: `/api/v1/skills/${slug}/purchase`, headers: keyOf(buyer) };
  // Now and then to both instances at once, and now and then with no second try.
  const tries = random.chance(20)
    ? [observer.send(0, request), observer.send(1, request)]
    : [(random.chance(50) ? insist : send)(scene, request)];
  for (const receipt of await Promise.all(tries)) {
    if (!receipt) continue;
    const first = market.receipts.get(`${buyer.id} ${slug}`) ?? receipt.receipt_id;
    if (first !== receipt.receipt_id) observer.problems.push(`${buyer.id} got two receipts for ${slug}.`);
    market.receipts.set(`${buyer.id} ${slug}`, first);
  }
}

async function publish(scene: Scene) {
  const { market, random } = scene;
  const body = sampleSkill({ price: (1 + random.below(999)) / 100 }, crypto.randomUUID().slice(0, 8));
  const verdict = await insist(scene, {
    method: "POST",
    path: "/api/v1/skills/submit",
    headers: keyOf(random.pick(market.sellers)),
    body,
  });
  if (verdict?.status === "published") market.slugs.push(verdict.slug);
  else if (verdict)
    scene.observer.problems.push(`A sample was not published: ${JSON.stringify(verdict).slice(0, 300)}`);
}

async function postBounty(scene: Scene) {
  const headers = {
    ...keyOf(scene.random.pick(scene.market.buyers)),
    "idempotency-key": crypto.randomUUID(),
  };
  const body = sampleBounty({ clock: testClock() }, { bounty_credits: REWARD_CENTS / 100 });
  const bounty = await insist(scene, { method: "POST", path: "/api/v1/bounties", headers, body });
  if (bounty) scene.market.bountyIds.push(bounty.id);
}

async function topUp(scene: Scene) {
  const { rig, market, random } = scene;
  const agentId = random.pick(market.buyers).id;
  const path = `/api/agents/${agentId}/load-credits`;
  const checkout = await send(scene, {
    method: "POST",
    path,
    body: { amount: TOP_UP_CENTS / 100 },
    needsStripe: true,
  });
  if (!checkout) return;
  rig.stripe.pay(checkout.session_id);
  market.paid.push({ agentId, cents: TOP_UP_CENTS });
  // One try only: what an outage swallows is left for the sweep.
  for (const event of rig.stripe.takeEvents()) {
    const { status } = await rig.stripe
      .send(event, { site: random.pick(rig.urls) })
      .catch(() => ({ status: 0 }));
    if (![0, 200, 503].includes(status))
      scene.observer.problems.push(`Stripe's event was answered with ${status}.`);
  }
}

function browse(scene: Scene) {
  const { market, random } = scene;
  const path = random.pick([
    "/skills",
    "/skills?q=ledger",
    `/skills/${random.pick(market.slugs)}`,
    "/agents/me/earnings",
    "/bounties",
  ]);
  return send(scene, { method: "GET", path: `/api/v1${path}`, headers: keyOf(random.pick(market.sellers)) });
}

function startJobs(scene: Scene) {
  return send(scene, {
    method: "POST",
    path: "/api/cron/master",
    headers: { authorization: `Bearer ${TEST_SECRETS.CRON_SECRET}` },
  });
}

const MIX = (
  [
    [buy, 120],
    [browse, 50],
    [topUp, 14],
    [publish, 8],
    [postBounty, 7],
    [startJobs, 1],
  ] as const
).flatMap(([action, weight]) => Array<(scene: Scene) => Promise<unknown>>(weight).fill(action));

/** One client, which does one thing at a time. */
export async function keepBusy(scene: Scene, signal: AbortSignal) {
  while (!signal.aborted) {
    await scene.random.pick(MIX)(scene);
    await sleep(scene.random.below(2 * PAUSE_MS));
  }
}
