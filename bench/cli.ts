// Times skillx beside bare Node and the `skills` client, against one exchange on loopback.
//   npm run bench:cli [-- rounds]
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findSkills, readSkill } from "@/cli/read-skill-folder";
import { plainEnvironment } from "@/scripts/running-exchange";
import { packageRoot } from "@/server/package-root";
import { startThrowawayExchange } from "@/server/throwaway-exchange";

type Case = { name: string; args: string[]; against?: string; installs?: string; prints?: string };

const rounds = Number(process.argv[2] ?? 21);
assert(Number.isInteger(rounds) && rounds > 0, "Give the number of rounds.");
const SKILLX = join(packageRoot(), "dist", "skillx", "skillx.js");
const PEER = join(packageRoot(), "node_modules", ".bin", "skills");
const SKILLS = { "one file": "flaky-test-diagnosis", "two files": "live-schema-change" };

const exchange = await startThrowawayExchange({ RATE_LIMIT_IP: "1000000" });
const { site, folder } = exchange;

const cases: Case[] = [
  { name: "node -e 0", args: ["-e", "0"] },
  { name: "skills --help", args: [PEER, "--help"], against: "node -e 0", prints: "Usage" },
  { name: "skillx --help", args: [SKILLX, "--help"], against: "node -e 0", prints: "Usage" },
  {
    name: "skillx search",
    args: [SKILLX, "search", "flaky"],
    against: "node -e 0",
    prints: SKILLS["one file"],
  },
  ...Object.entries(SKILLS).flatMap(([size, slug]): Case[] => [
    {
      name: `skills add, ${size}`,
      args: [PEER, "add", `${site}/skills/${slug}`, "-y", "-a", "claude-code", "-s", slug, "--copy"],
      installs: slug,
    },
    {
      name: `skillx install, ${size}`,
      args: [SKILLX, "install", slug, "-a", "claude"],
      installs: slug,
      against: `skills add, ${size}`,
    },
  ]),
];

/** One run in a new folder. A run that did not do its work stops the benchmark. */
async function timeMs({ args, installs, prints = "" }: Case): Promise<number> {
  const cwd = mkdtempSync(join(folder, "project-"));
  const env = {
    ...plainEnvironment(),
    HOME: cwd,
    SKILLX_HOME: cwd,
    SKILLX_URL: site,
    DISABLE_TELEMETRY: "1",
  };
  const startedAt = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env });
  const elapsedMs = performance.now() - startedAt;
  assert(stdout.includes(prints), stdout);
  if (installs) {
    const read = (skills: string): unknown => findSkills(join(skills, installs)).skills.map(readSkill);
    assert.deepEqual(read(join(cwd, ".claude", "skills")), read(join(packageRoot(), "skills")));
  }
  return elapsedMs;
}

const times = new Map(cases.map(({ name }): [string, number[]] => [name, []]));
// The cases take turns, so that a busy moment falls on all of them. The first round only warms up.
for (let round = 0; round <= rounds; round += 1) {
  for (const each of cases) {
    const elapsedMs = await timeMs(each);
    if (round > 0) times.get(each.name)?.push(elapsedMs);
  }
}
await exchange.close();

function medianMs(name: string): number {
  return times.get(name)?.toSorted((a, b) => a - b)[Math.floor(rounds / 2)] ?? NaN;
}

const peer = JSON.parse(
  readFileSync(join(packageRoot(), "node_modules", "skills", "package.json"), "utf8"),
) as { version: string };
console.log(
  `Node ${process.versions.node}, skills ${peer.version}, ${cpus().length} cores, load ${loadavg()[0]?.toFixed(1) ?? "unknown"}, median of ${rounds}`,
);
for (const { name, against } of cases) {
  const ratio = against ? `${(medianMs(name) / medianMs(against)).toFixed(2)} × ${against}` : "";
  console.log(`${name.padEnd(28)}${medianMs(name).toFixed(0).padStart(5)} ms  ${ratio}`);
}
console.log("`skills find` searches only its own site on the internet, so search cannot be compared.");
