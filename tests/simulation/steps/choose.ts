import { doubtfulSkill, injectionSkill, malwareSkill, sampleSkill } from "../../support/sample-skill";
import { freshKey } from "../attempt";
import type { Quality } from "../model/trade";
import type { World } from "../world";

export const REASON = { reason: "Chosen by the simulation" };

/** Mostly one that suits the step, and now and then any, so that refusals are tried too. */
export function choose<Item>(
  { random }: World,
  items: Item[],
  suits: (item: Item) => unknown,
): Item | undefined {
  return random.pick(random.chance(88) ? items.filter(suits) : items);
}

export function chooseAgent(
  world: World,
  suits: (agent: World["model"]["agents"][number]) => unknown = () => true,
) {
  const { agents } = world.model;
  return choose(world, agents, (agent) => !agent.ban && suits(agent)) ?? world.random.pick(agents);
}

/** Free, a few cents that round awkwardly, or enough to reach a daily limit and a payout. */
export function choosePrice({ random }: World) {
  return random.chance(12) ? 0 : 1 + random.below(random.pick([9, 1500, 3000, 3000, 6000]));
}

const TEXTS: Record<Quality, (seed: string) => ReturnType<typeof sampleSkill>> = {
  sound: (seed) => sampleSkill({}, seed),
  doubtful: doubtfulSkill,
  poor: (seed) => sampleSkill({ skill_content: `Be good at ${seed}.` }, seed),
  injection: injectionSkill,
  malware: malwareSkill,
};

export function chooseText(world: World, percents: Partial<Record<Quality, number>>) {
  const odds = Object.entries(percents) as [Quality, number][];
  const quality = odds.find(([, percent]) => world.random.chance(percent))?.[0] ?? "sound";
  return { quality, text: TEXTS[quality](freshKey(world)) };
}
