import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { PassThrough } from "node:stream";
import { LIMITS } from "@/lib/platform/limits";
import type { Environment } from "@/lib/platform/settings";
import { secretsPath } from "@/lib/platform/settings/generated-secrets";
import { SAMPLE_SKILL } from "@/scripts/demo/sample-skill";
import { runImport } from "@/server/import-command";
import { TEST_SECRETS } from "../support/bare-context";
import { useExchange } from "../support/exchange";
import { freePort, listenOnLoopback } from "../support/loopback";

const exchange = useExchange();
const home = fs.mkdtempSync(path.join(tmpdir(), "import-"));
afterAll(() => fs.rmSync(home, { recursive: true }));

const FILES = {
  "mine/bisect/SKILL.md": SAMPLE_SKILL.skill_content,
  "mine/bisect/.env": "NAME=value",
  "mine/bisect/notes/empty.md": "",
  "mine/huge/SKILL.md": "x".repeat(LIMITS.skillMdBytes * 2),
  "mine/thin\u001b[2J/SKILL.md": "Nothing much.",
  "nothing/README.md": "",
  "data/secrets.json": JSON.stringify(TEST_SECRETS),
};
for (const [name, content] of Object.entries(FILES)) {
  fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
  fs.writeFileSync(path.join(home, name), content);
}

async function importFolder(folder: string, settings: Environment = {}, url?: string) {
  const terminal = { stdout: new PassThrough(), stderr: new PassThrough() };
  const environment = {
    INIT_CWD: home,
    DATA_DIR: path.join(home, "data"),
    PORT: new URL(exchange.url).port,
    ...settings,
  };
  const code = await runImport({ folder, url, environment }, terminal);
  return { code, stdout: String(terminal.stdout.read() ?? ""), stderr: String(terminal.stderr.read() ?? "") };
}

const stored = () =>
  Promise.all([exchange.ctx.db.submission.count(), exchange.ctx.db.operatorAction.count()]);

test("publishes what passes, explains the rest, and adds nothing the second time", async () => {
  const first = await importFolder("mine");
  expect(first.code).toBe(1);
  expect(first.stderr).toContain("3/3");
  expect(first.stdout).toContain("bisect/.env: may hold secrets");
  expect(first.stdout).toMatch(/Rejected:\n {2}thin: \S/);
  expect(first.stdout).toContain("huge: SKILL.md is 1 MB; the limit is 512 KB.");
  expect(first.stdout).toContain(
    "3 skills: 1 published, 0 already there, 0 pending review, 1 rejected, 1 failed",
  );
  const content = await fetch(`${exchange.url}/api/v1/skills/regression-bisecting/content`);
  expect(await content.text()).toBe(SAMPLE_SKILL.skill_content);

  const before = await stored();
  expect((await importFolder("mine")).stdout).toContain("0 published, 1 already there");
  expect(await importFolder("mine/bisect", { PORT: "1" }, `${exchange.url}/api/v1`)).toMatchObject({
    code: 0,
  });
  expect(await stored()).toEqual(before);
});

test("says what to do when it cannot start", async () => {
  const absent = path.join(home, "absent");
  const cases: [string, Environment, string][] = [
    ["absent", {}, `There is no folder ${absent}`],
    ["nothing", {}, "There is no SKILL.md"],
    ["mine", { DATA_DIR: absent }, `there is no ${secretsPath(absent)}`],
    ["mine", { OPERATOR_TOKEN: "not-the-token" }, "refused the operator's token"],
    ["mine", { PORT: String(await freePort()) }, "Start it with npm start"],
  ];
  for (const [folder, settings, message] of cases) {
    expect(await importFolder(folder, settings)).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  }
  expect(fs.existsSync(absent)).toBe(false);
});

test("follows no redirect", async () => {
  const server = createServer((request, response) =>
    response.writeHead(307, { location: exchange.url + request.url }).end(),
  );
  const SITE_URL = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const result = await importFolder("mine/bisect", { SITE_URL });
  server.close().closeAllConnections();
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("answered 307") });
});
