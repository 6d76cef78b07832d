// npm run simulate:bugs -- [NUMBER...]
// Plants each bug in a scratch copy of the sources, and expects the simulation to fail there.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "@/server/package-root";
import { PLANTED_BUGS } from "./planted-bugs";

const COPIED = [
  "cli",
  "lib",
  "prisma",
  "scripts",
  "server",
  "tests",
  "package.json",
  "tsconfig.json",
  "vercel.json",
];
const SEARCH = ["--seed", "planted", "--steps", "10000"];

const numbers = process.argv.slice(2).map(Number);
const chosen = numbers.length > 0 ? numbers.map((number) => PLANTED_BUGS[number - 1]) : PLANTED_BUGS;
if (!chosen.every(Boolean)) {
  console.error(`Name the bugs by number, from 1 to ${PLANTED_BUGS.length}.`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "exchange-planted-"));

function simulate(args: string[]) {
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(scratch, "tsconfig.json") };
  const command = ["--import", "tsx", "tests/simulation/simulate.ts", ...args];
  return new Promise<{ passed: boolean; report: string }>((resolve) =>
    execFile(process.execPath, command, { cwd: scratch, env }, (error, _, report) =>
      resolve({ passed: !error, report }),
    ),
  );
}

/** Returns the history that caught it. */
async function hunt({ name, file, right, wrong }: (typeof PLANTED_BUGS)[number]) {
  const source = readFileSync(join(scratch, file), "utf8");
  if (source.split(right).length !== 2)
    throw new Error(`${file} has changed: update "${name}" in planted-bugs.ts.`);
  writeFileSync(join(scratch, file), source.replace(right, wrong));
  const { report } = await simulate(SEARCH);
  writeFileSync(join(scratch, file), source);

  const [finding, history] = /^History (\S+) failed.*(?:\n {2}.*){0,2}/m.exec(report) ?? [];
  console.log(`${history ? "Caught" : "MISSED"}: ${name}\n${finding ?? report}\n`);
  return history;
}

try {
  for (const path of COPIED) cpSync(join(packageRoot(), path), join(scratch, path), { recursive: true });
  symlinkSync(join(packageRoot(), "node_modules"), join(scratch, "node_modules"), "junction");
  const histories = new Set<string | undefined>();
  for (const bug of chosen) histories.add(await hunt(bug));
  if (histories.delete(undefined)) process.exitCode = 1;

  // A history that also fails without its bug proves nothing.
  for (const history of histories) {
    const { passed, report } = await simulate(["--replay", String(history)]);
    console.log(passed ? `Without a bug, ${history} passes.` : `Even without a bug:\n${report}`);
    if (!passed) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
