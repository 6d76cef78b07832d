import { resolve } from "node:path";
import { SingleBar } from "cli-progress";
import { type ImportOutcome, importSkills, type ImportTarget, summariseImport } from "@/cli/import-skills";
import { printable } from "@/cli/printable";
import { findSkills } from "@/cli/read-skill-folder";
import { type Environment, parseSettings } from "@/lib/platform/settings";
import { readSecrets, secretsPath } from "@/lib/platform/settings/generated-secrets";
import { failureReason } from "./failure-reason";

export type ImportRequest = { folder: string; url?: string; environment: Environment };
export type Terminal = { stdout: NodeJS.WritableStream; stderr: NodeJS.WritableStream };

const EVERY_ADDRESS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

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
  { folder, url, environment }: ImportRequest,
  terminal: Terminal,
): Promise<ImportOutcome[]> {
  // npm runs scripts in the package's folder, and keeps the user's own in INIT_CWD.
  const location = resolve(environment.INIT_CWD ?? ".", folder);
  const { skills, leftOut } = findSkills(location);
  if (skills.length === 0) {
    const notes = leftOut.map(({ path, reason }) => `\n  Left out ${path}: ${reason}`);
    throw new Error(`There is no SKILL.md to import in or under ${location}.${notes.join("")}`);
  }
  const target = findTarget(environment, url);
  terminal.stderr.write(`Importing ${printable(location)} into ${target.site}\n`);

  const outcomes: ImportOutcome[] = [];
  const bar = new SingleBar({
    stream: terminal.stderr,
    noTTYOutput: true,
    format: "[{bar}] {value}/{total}",
  });
  bar.start(skills.length, 0);
  try {
    for await (const outcome of importSkills(skills, target)) bar.update(outcomes.push(outcome));
  } finally {
    bar.stop();
    if (outcomes.length > 0) terminal.stdout.write(`${summariseImport(outcomes, leftOut)}\n`);
  }
  return outcomes;
}

/** Checks only the settings that it uses, since the exchange may run elsewhere with settings of its own. */
function findTarget(
  { HOST, PORT, SITE_URL, DATA_DIR, OPERATOR_TOKEN }: Environment,
  url?: string,
): ImportTarget {
  const settings = parseSettings({ HOST, PORT, SITE_URL, DATA_DIR, OPERATOR_TOKEN });
  const token = settings.OPERATOR_TOKEN ?? readSecrets(settings.DATA_DIR)?.OPERATOR_TOKEN;
  if (token === undefined) {
    const lack = `OPERATOR_TOKEN is not set, and there is no ${secretsPath(settings.DATA_DIR)}.`;
    throw new Error(
      `${lack} Start the exchange with npm start, or set OPERATOR_TOKEN or DATA_DIR as it is set there.`,
    );
  }
  if (url !== undefined) return { site: toOrigin(url), token };
  if (SITE_URL?.trim()) return { site: settings.SITE_URL, token };
  const host = EVERY_ADDRESS[settings.HOST] ?? settings.HOST;
  return { site: `http://${host.includes(":") ? `[${host}]` : host}:${settings.PORT}`, token };
}

function toOrigin(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new Error("--url must be the exchange's address, such as http://localhost:3000.");
}
