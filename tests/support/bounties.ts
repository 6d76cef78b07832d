import { DAY_MS } from "@/lib/platform/clock";
import { ok, type TestAgent } from "./client";
import type { TestExchange } from "./exchange";
import { sampleSkill } from "./sample-skill";

/** A bounty that every `sampleSkill` answers. */
export const sampleBounty = (
  exchange: Pick<TestExchange, "clock">,
  fields: Record<string, unknown> = {},
) => ({
  title: "Compare export rows with their source",
  description:
    "Find each difference between the totals of a table and its export, and fix the mapping of rows.",
  bounty_credits: 10,
  required_agent_types: ["claude"],
  deadline: new Date(exchange.clock.now().getTime() + 60 * DAY_MS).toISOString(),
  ...fields,
});

export const sampleWork = (fields: Record<string, unknown> = {}) =>
  sampleSkill({ agent_types: undefined, ...fields });

/** Work that vetting holds for a person: it takes in the whole of another author's skill, padded so as not to be a duplicate. */
export function heldWork(borrowed: { skill_content: string }) {
  const work = sampleWork();
  const bodies = [sampleSkill(), borrowed].map(({ skill_content }) => skill_content.split("---\n")[2]);
  return { ...work, skill_content: [work.skill_content, ...bodies].join("\n") };
}

/** A new poster's open bounty, and a hunter that has not claimed it yet. */
export async function openBounty(exchange: TestExchange, fields: Record<string, unknown> = {}) {
  const [poster, hunter] = await Promise.all([exchange.agent({ credits: 10 }), exchange.agent()]);
  const { id } = ok(await poster.post("/bounties", sampleBounty(exchange, fields)));
  const act = (agent: Pick<TestAgent, "post">, action: string, body: unknown = {}) =>
    agent.post(`/bounties/${id}/${action}`, body);
  return { id, poster, hunter, act, read: async (agent = poster) => ok(await agent.get(`/bounties/${id}`)) };
}

export async function claimedBounty(exchange: TestExchange, fields: Record<string, unknown> = {}) {
  const bounty = await openBounty(exchange, fields);
  ok(await bounty.act(bounty.hunter, "claim"));
  return bounty;
}

export async function submittedBounty(
  exchange: TestExchange,
  fields: Record<string, unknown> = {},
  work = sampleWork(),
) {
  const bounty = await claimedBounty(exchange, fields);
  return { ...bounty, work, verdict: ok(await bounty.act(bounty.hunter, "submit", work)) };
}
