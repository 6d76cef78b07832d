// Times vetting, with the rubric and shingles but no database, against parsing the same Markdown, and then
// against the costliest inputs known. Times are of the processor, best of several rounds.
//   npm run bench:vetting -- <folder>
import { cpus } from "node:os";
import { resolve } from "node:path";
import MarkdownIt from "markdown-it";
import { readSkillTexts } from "@/cli/vet-folder";
import { assessSkill } from "@/lib/vetting/assess";
import { shingleSkillPaced } from "@/lib/vetting/shingles";
import type { SkillText } from "@/lib/vetting/verdict";
import { hostileSkills } from "./hostile-skills";

const ROUNDS = 5;
const MOST_RATIO = 3;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The least time over the rounds, and the least of their longest stretches without a turn for other work. */
async function time(work: () => Promise<void> | void): Promise<{ ms: number; stallMs: number }> {
  const best = { ms: Infinity, stallMs: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const started = processorMs();
    let lastTurn = started;
    let stallMs = 0;
    const takeTurn = (): void => {
      stallMs = Math.max(stallMs, processorMs() - lastTurn);
      lastTurn = processorMs();
    };
    const timer = setInterval(takeTurn, 0);
    await work();
    clearInterval(timer);
    takeTurn();
    best.ms = Math.min(best.ms, processorMs() - started);
    best.stallMs = Math.min(best.stallMs, stallMs);
  }
  return best;
}

async function vet(skills: SkillText[]): Promise<void> {
  for (const skill of skills) {
    await assessSkill(skill, null);
    await shingleSkillPaced(skill);
  }
}

function bytesOf(skills: SkillText[]): number {
  const sizes = skills.flatMap(({ skillMd, files }) => [
    Buffer.byteLength(skillMd),
    ...files.map(({ bytes }) => bytes.length),
  ]);
  return sizes.reduce((total, size) => total + size, 0);
}

function report(what: string, ratio: number, detail: string): void {
  if (ratio > MOST_RATIO) process.exitCode = 1;
  console.log(`${ratio > MOST_RATIO ? "OVER" : "ok  "} ${ratio.toFixed(2)}x  ${what}: ${detail}`);
}

const skills = readSkillTexts(resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? "skills")).skills.map(
  ({ text }) => text,
);
const markdown = skills.flatMap(({ skillMd, files }) => [
  skillMd,
  ...files.filter(({ path }) => path.endsWith(".md")).map(({ bytes }) => Buffer.from(bytes).toString()),
]);
const parser = new MarkdownIt();
console.log(
  `${skills.length} skills, ${bytesOf(skills)} bytes; Node ${process.version} on ${cpus()[0]?.model ?? "an unknown processor"}`,
);

const parsing = await time(() => markdown.forEach((text) => parser.parse(text, {})));
const vetting = await time(() => vet(skills));
const perSecond = Math.round((skills.length / vetting.ms) * 1000);
report(
  "vetting against parsing",
  vetting.ms / parsing.ms,
  `${vetting.ms.toFixed(0)} ms against ${parsing.ms.toFixed(0)} ms, ${perSecond} skills per second`,
);

console.log("\nCost per byte, against that of those skills:");
for (const [name, make] of Object.entries(hostileSkills())) {
  const hostile = [make()];
  const { ms, stallMs } = await time(() => vet(hostile));
  report(
    name,
    ms / bytesOf(hostile) / (vetting.ms / bytesOf(skills)),
    `${ms.toFixed(0)} ms, longest stall ${stallMs.toFixed(0)} ms`,
  );
}
