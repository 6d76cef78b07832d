import { existsSync } from "node:fs";
import { join } from "node:path";
import { takeBackup } from "@/server/backup-command";
import { TEST_SECRETS } from "../support/bare-context";
import { startBuiltServer, stopBuiltServers, temporaryFolder } from "../support/built-server";
import { register } from "./calls";

afterAll(stopBuiltServers);

test("an APP_SECRET that is not the database's takes no backup, and is logged at the start", async () => {
  const first = await startBuiltServer({ ...TEST_SECRETS, STARTER_SKILLS: "false" });
  await register(first);
  await first.stop();
  const file = join(temporaryFolder(), "exchange.backup");
  const wrong = { ...first.settings, APP_SECRET: "a-secret-that-was-made-just-now" };
  const causeAndCure = /APP_SECRET is not the one[^]*secrets\.json/;
  await expect(takeBackup(file, wrong)).rejects.toThrow(causeAndCure);

  const second = await startBuiltServer(wrong);
  expect(second.output()).toMatch(causeAndCure);
  await expect(takeBackup(file, wrong, second.url)).rejects.toThrow(causeAndCure);
  await second.stop();
  expect(existsSync(file)).toBe(false);

  expect(await takeBackup(file, first.settings)).toContain("Wrote");
  expect(first.output()).not.toMatch(causeAndCure);
});
