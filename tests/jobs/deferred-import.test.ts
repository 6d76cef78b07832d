import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { runImport } from "@/server/import-command";
import { ok } from "../support/client";
import { useExchange } from "../support/exchange";
import { runJob } from "../support/jobs";
import { sampleSkill } from "../support/sample-skill";

const exchange = useExchange();

test("import --defer-vetting lists a folder's skill as unvetted, says so, and leaves it to the scan", async () => {
  const folder = join(exchange.environment.DATA_DIR, "skill");
  mkdirSync(folder);
  writeFileSync(join(folder, "SKILL.md"), sampleSkill().skill_content);
  const terminal = { stdout: new PassThrough(), stderr: new PassThrough() };
  expect(await runImport({ folder, deferVetting: true, environment: exchange.environment }, terminal)).toBe(
    0,
  );
  expect(String(terminal.stdout.read())).toMatch(/1 published[^]*listed as unvetted/);
  expect(ok(await exchange.get("/skills")).data).toMatchObject([{ security_status: "unvetted" }]);
  await runJob(exchange, "security_scan");
  expect(ok(await exchange.get("/skills")).data).toMatchObject([{ security_status: "scanned" }]);
});
