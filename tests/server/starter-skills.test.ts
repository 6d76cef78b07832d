import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { findSkills, readSkill } from "@/cli/read-skill-folder";
import { HOUSE_ID } from "@/lib/agents/agent";
import { OCCUPATION_SLUGS } from "@/lib/catalogue/occupations";
import { runDemo } from "@/scripts/demo/run-demo";
import { SAMPLE_SKILL } from "@/scripts/demo/sample-skill";
import { loadStarterSkills } from "@/server/starter-skills";
import { readSkillMd } from "@/lib/vetting/skill-md";
import { TEST_SECRETS } from "../support/bare-context";
import { describeOnPostgres, startExchange, type TestExchange } from "../support/exchange";

const FOLDER = resolve("skills");
const NAMES = readdirSync(FOLDER)
  .filter((name) => !name.startsWith("."))
  .sort();

const started: TestExchange[] = [];
async function start(...options: Parameters<typeof startExchange>) {
  started.unshift(await startExchange(...options));
  return started[0] as TestExchange;
}
afterEach(async () => {
  for (const exchange of started.splice(0)) await exchange.stop();
});

async function expectAllLoadedOnce({ ctx }: TestExchange) {
  const skills = await ctx.db.skill.findMany();
  expect(skills.map(({ slug }) => slug).sort()).toEqual(NAMES);
  expect(skills.map(({ occupation }) => occupation).sort()).toEqual(
    [...OCCUPATION_SLUGS, ...OCCUPATION_SLUGS].sort(),
  );
  for (const skill of skills) {
    expect(skill).toMatchObject({
      authorId: HOUSE_ID,
      priceCents: 0,
      securityStatus: "scanned",
      licence: "MIT",
    });
  }
  expect(await ctx.db.submission.count()).toBe(NAMES.length);
  expect((await ctx.db.bounty.findMany()).map(({ state }) => state)).toEqual(Array(4).fill("draft"));
}

test("every starter skill is in the open format and holds the files that it links to", () => {
  for (const skill of findSkills(FOLDER).skills) {
    const { skill_content = "", files = [] } = readSkill(skill).body ?? {};
    expect(readSkillMd(skill_content)).toMatchObject({ name: skill.label, findings: [] });
    const linked = [...skill_content.matchAll(/\]\((references\/.*?)\)/g)].map(([, path]) => path);
    expect(files.map(({ path }) => path)).toEqual(linked);
  }
});

test("a load that is cut short resumes, and a finished one adds nothing", async () => {
  const exchange = await start();
  let checks = 0;
  const throwIfAborted = () => {
    if ((checks += 1) > 9) throw new Error("cut short");
  };
  const signal = { throwIfAborted } as AbortSignal;
  await expect(loadStarterSkills({ ...exchange.ctx, signal }, FOLDER)).rejects.toThrow("cut short");
  const partial = await exchange.ctx.db.skill.count();
  expect(partial > 0 && partial < NAMES.length).toBe(true);

  await loadStarterSkills(exchange.ctx, FOLDER);
  await loadStarterSkills(exchange.ctx, FOLDER);
  await expectAllLoadedOnce(exchange);
});

test.each([
  [
    "an agent",
    "/api/v1/agents/register",
    { agent_name: "a", agent_type: "claude", developer_email: "a@example.com" },
    0,
  ],
  ["an imported skill", "/api/operator/skills/import", { ...SAMPLE_SKILL, agent_types: ["claude"] }, 1],
])("an exchange with %s is not new", async (_, path, body, submissions) => {
  const { url, ctx } = await start();
  const headers = path.includes("operator")
    ? { Authorization: `Bearer ${TEST_SECRETS.OPERATOR_TOKEN}` }
    : undefined;
  expect((await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).status).toBe(200);
  await loadStarterSkills(ctx, FOLDER);
  expect(await ctx.db.submission.count()).toBe(submissions);
});

describeOnPostgres("two instances", () => {
  test("that start together load each skill once", async () => {
    const first = await start();
    const second = await start(first.environment);
    await Promise.all([first, second].map(({ ctx }) => loadStarterSkills(ctx, FOLDER)));
    await expectAllLoadedOnce(first);
  });
});

test("the demo installs a starter skill, wins a bounty and ends with a sale", async () => {
  const lines: string[] = [];
  await runDemo((line) => lines.push(line));
  const output = lines.join("\n");
  expect(output).toContain(
    "Installed flaky-test-diagnosis version 1: .claude/skills/flaky-test-diagnosis/SKILL.md",
  );
  expect(output).toContain('"balance": 22.99');
  expect(output).toContain('"platform_fees": 7\n');
}, 180_000);
