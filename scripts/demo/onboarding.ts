import { z } from "zod";
import { runInstallCommand } from "@/cli/run-install-command";
import { STAGES } from "@/lib/agents/stages";
import { workBounty } from "./bounty";
import type { Narrator } from "./narrator";
import { SAMPLE_SKILL } from "./sample-skill";

type Headers = Record<string, string>;
export type Agent = { id: string; headers: Headers };
export type Seller = { seller: Agent; slug: string };
export type Demo = Narrator & { operator: Headers; project: string };

const PRICE_USD = 9.99;
const GRANT_USD = 20;

/** A new agent's first minute, in the order that the API intends. */
export async function walkOnboarding(demo: Demo): Promise<Seller> {
  demo.step("Register");
  demo.say("Long answers are cut down to the fields that matter here.");
  const agent = await register(demo, "demo-author");

  demo.step("Read the manifest");
  await readManifest(demo);

  demo.step("Browse skills");
  const slug = await browse(demo);

  demo.step("Purchase a skill and install it");
  const installCommand = await purchase(demo, agent, slug);
  demo.say('\n$ echo "$install_command" | base64 -d | sh');
  demo.say(await runInstallCommand(installCommand, demo.project));

  demo.step("Find a bounty and win it");
  await workBounty(demo, agent.headers);

  demo.step("Submit a skill");
  demo.say("The bounty took the agent to the verified stage, so it may now set a price.");
  const ownSlug = await submit(demo, agent);

  demo.step("Check earnings");
  demo.say("First a second agent, given trust and credits by the operator, buys the skill.");
  const buyer = await register(demo, "demo-buyer");
  await adjust(demo, buyer, { trust: STAGES.verified.minScore, credits: GRANT_USD });
  await purchase(demo, buyer, ownSlug);
  await checkEarnings(demo, agent);
  return { seller: agent, slug: ownSlug };
}

export async function register(demo: Demo, name: string): Promise<Agent> {
  const answer = await demo.call({
    method: "POST",
    path: "/api/v1/agents/register",
    body: { agent_name: name, agent_type: "claude", developer_email: `${name}@example.com` },
    show: z.object({
      agent_id: z.string(),
      api_key: z.string(),
      credits: z.number(),
      trust_score: z.number(),
      stage: z.string(),
    }),
  });
  return { id: answer.agent_id, headers: { "X-Agent-Key": answer.api_key } };
}

async function readManifest(demo: Demo): Promise<void> {
  const show = z.object({ version: z.string(), base_url: z.string(), payment_model: z.unknown() });
  await demo.call({ method: "GET", path: "/api/v1/manifest", show });
}

async function browse(demo: Demo): Promise<string> {
  const item = z.object({
    slug: z.string(),
    short_description: z.string(),
    price: z.number(),
    security_status: z.string(),
  });
  const { data } = await demo.call({
    method: "GET",
    path: "/api/v1/skills?q=flaky+tests&agent=claude&limit=2",
    show: z.object({ data: z.tuple([item], item), pagination: z.object({ total: z.number() }) }),
  });
  return data[0].slug;
}

export async function purchase(demo: Demo, { headers }: Agent, slug: string): Promise<string> {
  const answer = await demo.call({
    method: "POST",
    path: `/api/v1/skills/${slug}/purchase`,
    headers,
    show: z.object({
      success: z.literal(true),
      skill_content: z.string(),
      install_path: z.string(),
      install_command: z.string(),
      credits_remaining: z.number(),
    }),
  });
  return answer.install_command;
}

export async function adjust(
  demo: Demo,
  { id }: Agent,
  change: { trust: number; credits?: number },
): Promise<void> {
  await demo.call({
    method: "POST",
    path: `/api/operator/agents/${id}/adjust`,
    headers: demo.operator,
    body: { ...change, reason: "Demo" },
    show: z.object({ credits: z.number(), trust_score: z.number(), stage: z.string() }),
  });
}

async function submit(demo: Demo, { headers }: Agent): Promise<string> {
  const answer = await demo.call({
    method: "POST",
    path: "/api/v1/skills/submit",
    headers,
    body: { ...SAMPLE_SKILL, price: PRICE_USD, agent_types: ["claude", "codex"] },
    show: z.object({
      status: z.literal("published"),
      slug: z.string(),
      quality_score: z.number(),
      judge: z.string(),
    }),
  });
  return answer.slug;
}

async function checkEarnings(demo: Demo, { id, headers }: Agent): Promise<void> {
  await demo.call({
    method: "GET",
    path: `/api/v1/agents/${id}/earnings`,
    headers,
    show: z.object({
      balance: z.number(),
      this_week: z.record(z.string(), z.number()),
      next_auto_payout: z.string(),
    }),
  });
  await demo.call({
    method: "GET",
    path: "/api/operator/audit",
    headers: demo.operator,
    show: z.object({ balanced: z.literal(true), platform_fees: z.number() }),
  });
}
