// Submits every skill in a folder to a throwaway exchange over HTTP, then buys and installs each published one
// and compares the files with the originals. Each top-level folder, such as a repository, is one author.
//   npm run bench:corpus -- <folder>
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { printable } from "@/cli/printable";
import { findSkills, type FoundSkill, readSkill } from "@/cli/read-skill-folder";
import { runInstallCommand } from "@/cli/run-install-command";
import { type Reply, send } from "@/cli/send";
import { VERDICT_STATUSES } from "@/lib/vetting/verdict";
import { failureReason } from "@/server/failure-reason";
import { startThrowawayExchange, type ThrowawayExchange } from "@/server/throwaway-exchange";

const LEAST_PUBLISHED_SHARE = 0.8;
const ROOMY_LIMITS = { RATE_LIMIT_IP: "1000000", RATE_LIMIT_KEY: "1000000" };

const verdictAnswer = z.object({
  status: z.enum(VERDICT_STATUSES),
  slug: z.string().nullable(),
  rejection_reason: z.string().optional(),
  review_reason: z.string().optional(),
});
const purchaseAnswer = z.object({ install_path: z.string(), install_command: z.string() });

/** A GET without a body, else a POST. */
type Agent = (path: string, body?: unknown) => Promise<Reply>;
type Result = { skill: FoundSkill; status: string; slug: string | null; reason?: string };

async function register(site: string, name: string): Promise<Agent> {
  const body = { agent_name: name, agent_type: "claude", developer_email: `${name}@example.com` };
  const reply = await send({ method: "POST", url: `${site}/api/v1/agents/register`, body });
  const headers = { "X-Agent-Key": z.object({ api_key: z.string() }).parse(reply.body).api_key };
  return (path, body) => send({ method: body ? "POST" : "GET", url: `${site}/api/v1${path}`, headers, body });
}

async function submit(author: Agent, skill: FoundSkill): Promise<Result> {
  const { body, problem } = readSkill(skill);
  if (!body) return { skill, status: "no verdict", slug: null, reason: problem };
  const reply = await author("/skills/submit", body);
  const verdict = verdictAnswer.safeParse(reply.body).data;
  if (!verdict) return { skill, status: "no verdict", slug: null, reason: JSON.stringify(reply) };
  return { skill, ...verdict, reason: verdict.rejection_reason ?? verdict.review_reason };
}

/** Reads the disk afresh, not through the folder reader, so a file that the reader drops is noticed. */
function readTree(folder: string, otherSkills: string[] = []): Map<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter(
      (path) =>
        !otherSkills.some(
          (other) => other.startsWith(join(folder, "/")) && path.startsWith(join(other, "/")),
        ),
    );
  return new Map(files.map((path) => [relative(folder, path), readFileSync(path)]));
}

/** Resolves to what went wrong, or null. */
async function install(
  buyer: Agent,
  slug: string,
  scratch: string,
  original: Map<string, Buffer>,
): Promise<string | null> {
  const reply = await buyer(`/skills/${slug}/purchase`, {});
  const purchase = purchaseAnswer.safeParse(reply.body).data;
  if (!purchase) return JSON.stringify(reply);
  const project = mkdtempSync(join(scratch, "project-"));
  await runInstallCommand(purchase.install_command, project);
  const installed = readTree(join(project, dirname(purchase.install_path)));
  return isDeepStrictEqual(installed, original) ? null : "the files differ from the originals";
}

async function checkCorpus({ site, folder }: ThrowawayExchange, skills: FoundSkill[]): Promise<boolean> {
  const authors = new Map<string, Agent>();
  const results: Result[] = [];
  for (const skill of skills) {
    const source = skill.label.replace(/\/.*/s, "");
    const author = authors.get(source) ?? (await register(site, `author-${authors.size}`));
    authors.set(source, author);
    const result = await submit(author, skill);
    if (result.status !== "published")
      console.log(printable(`${result.status}  ${skill.label}: ${result.reason ?? ""}`));
    results.push(result);
  }

  const having = (status: string): Result[] => results.filter((result) => result.status === status);
  const buyer = await register(site, "buyer");
  const skillFolders = skills.map((skill) => skill.folder);
  let identical = 0;
  for (const { skill, slug } of having("published")) {
    const fault = await install(buyer, slug ?? "", folder, readTree(skill.folder, skillFolders)).catch(
      failureReason,
    );
    if (fault === null) identical += 1;
    else console.log(printable(`not installed  ${skill.label}: ${fault}`));
  }

  const profiles = await Promise.all([...authors.values()].map((author) => author("/agents/me")));
  const lockedOut = profiles.filter(({ status }) => status !== 200).length;
  const published = having("published").length;
  console.log(`\n${skills.length} skills by ${authors.size} authors`);
  for (const status of [...VERDICT_STATUSES, "no verdict"])
    console.log(`  ${status}: ${having(status).length}`);
  console.log(`  share published: ${((100 * published) / skills.length).toFixed(1)}%`);
  console.log(`  authors banned: ${lockedOut}`);
  console.log(`  installed byte for byte: ${identical} of ${published}`);
  const enough = published / skills.length >= LEAST_PUBLISHED_SHARE;
  return enough && identical === published && lockedOut === 0 && having("no verdict").length === 0;
}

const [folder] = process.argv.slice(2);
const skills = folder === undefined ? [] : findSkills(resolve(process.env.INIT_CWD ?? ".", folder)).skills;
if (skills.length === 0) {
  console.error("Name a folder that holds skills: npm run bench:corpus -- <folder>");
  process.exit(2);
}
const exchange = await startThrowawayExchange(ROOMY_LIMITS);
const passed = await checkCorpus(exchange, skills).finally(() => exchange.close());
console.log(passed ? "Passed." : "Failed.");
process.exitCode = passed ? 0 : 1;
