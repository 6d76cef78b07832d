import { once } from "node:events";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { sha256 } from "@/lib/platform/crypto";
import { takeBackup } from "@/server/backup-command";
import {
  type BuiltServer,
  launchBuiltServer,
  startBuiltServer,
  stopBuiltServers,
  temporaryFolder,
} from "../support/built-server";
import { eventually } from "../support/loopback";
import { call, listSlugs, register, REGISTRATION } from "./calls";

// One embedded database lives through the whole file, since creating one takes seconds.
let server: BuiltServer;

beforeAll(async () => {
  server = await startBuiltServer({ DATA_DIR: temporaryFolder(), RATE_LIMIT_IP: "10000" });
});
afterAll(stopBuiltServers);

const locks = () => readdirSync(join(server.dataDir, "lock"));

test("says where it is and how to act as the operator, and prints no secret", async () => {
  const key = await register(server);
  expect(server.output()).toContain(`ready at http://localhost:${server.port}`);
  expect(server.output()).toContain(join(server.dataDir, "secrets.json"));
  expect(server.output()).not.toContain(server.operatorToken());
  expect(server.output()).not.toContain(key);
});

test("a second process on the folder is refused, and the first goes on", async () => {
  const second = await launchBuiltServer({ DATA_DIR: server.dataDir });
  expect(await second.exited).toEqual({ code: 1, signal: null });
  expect(second.output()).toContain(`${server.dataDir} is in use by process ${server.pid}`);
  expect((await call(server, "/api/health")).status).toBe(200);
});

test("SIGTERM to npm lets a request finish, and the next start has everything", async () => {
  const [slugs, operatorToken] = [await listSlugs(server), server.operatorToken()];
  expect(await server.stop("SIGINT")).toEqual({ code: 0, signal: null });
  server = await startBuiltServer(server.settings, { throughNpm: true });

  const slow = request(`${server.url}/api/v1/agents/register`, {
    method: "POST",
    headers: { expect: "100-continue" },
  });
  await once(slow, "continue");
  const exited = server.stop("SIGTERM");
  await eventually("the server is stopping", () => server.output().includes('"stopping"'));
  const [response] = (await once(slow.end(JSON.stringify(REGISTRATION)), "response")) as [IncomingMessage];
  const { api_key: key } = (await json(response)) as { api_key: string };
  expect(response.headers.connection).toBe("close");
  expect(await exited).toEqual({ code: 0, signal: null });
  expect(locks()).toEqual([]);

  server = await startBuiltServer(server.settings);
  expect((await call(server, "/api/v1/agents/me", { key })).status).toBe(200);
  expect((await call(server, "/api/operator/audit", { key: operatorToken })).status).toBe(200);
  expect(slugs).not.toEqual([]);
  expect(await listSlugs(server)).toEqual(slugs);
  expect(server.output()).not.toContain("migrated");
});

test("stops cleanly once nobody reads its output, as after Ctrl-C on a pipeline", async () => {
  server.stopReading();
  expect(await server.stop()).toEqual({ code: 0, signal: null });
  server = await startBuiltServer(server.settings);
});

test("a backup is fetched from the running exchange, and only with the operator's token", async () => {
  const key = await register(server);
  const folder = temporaryFolder();
  await takeBackup(join(folder, "found.backup"), server.settings);
  await takeBackup(join(folder, "named.backup"), { OPERATOR_TOKEN: server.operatorToken() }, server.url);
  await expect(
    takeBackup(join(folder, "refused.backup"), { OPERATOR_TOKEN: "not-the-operator-token" }, server.url),
  ).rejects.toThrow("401");

  expect(readdirSync(folder).sort()).toEqual(["found.backup", "named.backup"]);
  for (const name of readdirSync(folder))
    expect(gunzipSync(readFileSync(join(folder, name))).toString()).toContain(sha256(key));
});

test("kill -9 amid purchases loses none that was acknowledged", async () => {
  const slugs = await listSlugs(server);
  const keys = await Promise.all([1, 2, 3, 4].map(() => register(server)));
  const buy = (key: string, slug: string) =>
    call(server, `/api/v1/skills/${slug}/purchase`, { key, body: {} });
  const acknowledged: { key: string; slug: string; receipt: string }[] = [];

  await Promise.allSettled(
    keys.map(async (key) => {
      for (const slug of slugs) {
        const { body } = await buy(key, slug);
        if (acknowledged.push({ key, slug, receipt: body.receipt_id }) === 20) void server.stop("SIGKILL");
      }
    }),
  );
  expect(acknowledged.length).toBeGreaterThanOrEqual(20);
  expect(await server.exited).toEqual({ code: null, signal: "SIGKILL" });

  // As if the dead process's id had since gone to a living one.
  const [left] = locks();
  renameSync(
    join(server.dataDir, "lock", left),
    join(server.dataDir, "lock", left.replace(/^\d+/, `${process.pid}`)),
  );

  server = await startBuiltServer(server.settings, { throughNpm: true });
  for (const { key, slug, receipt } of acknowledged) {
    expect((await buy(key, slug)).body).toMatchObject({ success: true, receipt_id: receipt });
  }
  expect((await call(server, "/api/operator/audit", { key: server.operatorToken() })).body.balanced).toBe(
    true,
  );
});

test("kill -9 of npm leaves no server behind", async () => {
  expect(server.output()).toContain("scripts/start.mjs");
  await server.stop("SIGKILL");
  expect(server.output()).toContain('"stopped"');
  expect(locks()).toEqual([]);
});
