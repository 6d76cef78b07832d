import { resolve } from "node:path";
import { SingleBar } from "cli-progress";
import { type ImportOutcome, importSkills, summariseImport } from "@/cli/import-skills";
import { printable } from "@/cli/printable";
import { findSkills } from "@/cli/read-skill-folder";
import type { Environment } from "@/lib/platform/settings";
import { failureReason } from "./failure-reason";
import { findRunningExchange } from "./running-exchange";

export type ImportRequest = {
  folder: string;
  url?: string;
  deferVetting?: boolean;
  environment: Environment;
};
export type Terminal = { stdout: NodeJS.WritableStream; stderr: NodeJS.WritableStream };

/** `npm run import`. Resolves to the exit code: 0 if every skill got a verdict, whichever it was. */
export async function runImport(request: ImportRequest, terminal: Terminal): Promise<number> {
  try {
    const outcomes = await importFolder(request, terminal);
    return outcomes.some(({ status }) => status === "failed") ? 1 : 0;
  } catch (error) {
    terminal.stderr.write(`${failureReason(error).split("\n").map(printable).join("\n")}\n`);
    return 1;
  }
}

async function importFolder(
  { folder, url, deferVetting, environment }: ImportRequest,
  terminal: Terminal,
): Promise<ImportOutcome[]> {
  // npm runs scripts in the package's folder, and keeps the user's own in INIT_CWD.
  const location = resolve(environment.INIT_CWD ?? ".", folder);
  const { skills, leftOut } = findSkills(location);
  if (skills.length === 0) {
    const notes = leftOut.map(({ path, reason }) => `\n  Left out ${path}: ${reason}`);
    throw new Error(`There is no SKILL.md to import in or under ${location}.${notes.join("")}`);
  }
  const target = findRunningExchange(environment, url);
  terminal.stderr.write(`Importing ${printable(location)} into ${target.site}\n`);

  const outcomes: ImportOutcome[] = [];
  const bar = new SingleBar({
    stream: terminal.stderr,
    noTTYOutput: true,
    format: "[{bar}] {value}/{total}",
  });
  bar.start(skills.length, 0);
  try {
    for await (const outcome of importSkills(skills, { ...target, deferVetting }))
      bar.update(outcomes.push(outcome));
  } finally {
    bar.stop();
    if (outcomes.length > 0) terminal.stdout.write(`${summariseImport(outcomes, leftOut)}\n`);
  }
  if (deferVetting)
    terminal.stdout.write(
      "What was published is listed as unvetted until the security_scan job reaches it.\n",
    );
  return outcomes;
}
