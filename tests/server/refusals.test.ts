import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Environment } from "@/lib/platform/settings";
import { launchBuiltServer, stopBuiltServers, temporaryFolder } from "../support/built-server";
import { POSTGRES_URL } from "../support/empty-database";
import { freePort, listenOnLoopback } from "../support/loopback";

afterAll(stopBuiltServers);

async function refusal(settings: Environment) {
  const server = await launchBuiltServer(settings);
  expect(await server.exited).toEqual({ code: 1, signal: null });
  expect(server.output()).toMatch(/^The exchange cannot start\./);
  expect(server.output()).not.toMatch(/^\s+at /m);
  return server.output();
}

test("every bad setting is named", async () => {
  expect(await refusal({ PORT: "http", RATE_LIMIT_IP: "-1" })).toMatch(/PORT must[^]*RATE_LIMIT_IP must/);
});

test("a port that is taken", async () => {
  const other = createServer().unref();
  const port = await listenOnLoopback(other);
  expect(await refusal({ PORT: String(port) })).toContain(`Port ${port} is already in use`);
  other.close();
});

test("a data folder that is a file", async () => {
  const DATA_DIR = join(temporaryFolder(), "file");
  writeFileSync(DATA_DIR, "");
  expect(await refusal({ DATA_DIR })).toContain("Set DATA_DIR to a writable folder");
});

test("a database that does not answer, without showing its password", async () => {
  const address = `127.0.0.1:${await freePort()}/exchange`;
  const output = await refusal({ DATABASE_URL: `postgres://app:hunter2@${address}` });
  expect(output).toContain(`${address} cannot be used: connect ECONNREFUSED`);
  expect(output).not.toContain("hunter2");
});

(POSTGRES_URL ? test : test.skip)("a database that its PostgreSQL server does not have", async () => {
  const DATABASE_URL = Object.assign(new URL(POSTGRES_URL), { pathname: "never_created" }).href;
  expect(await refusal({ DATABASE_URL })).toContain("Create that database first");
});
