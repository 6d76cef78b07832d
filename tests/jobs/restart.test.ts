import { createServer } from "node:http";
import { startBuiltServer, stopBuiltServers, temporaryFolder } from "../support/built-server";
import { connectTo, ok } from "../support/client";
import { POSTGRES_URL } from "../support/empty-database";
import { eventually, listenOnLoopback } from "../support/loopback";
import { TEST_SECRETS } from "../support/bare-context";
import { copyMigratedEmbedded, createMigratedPostgres } from "../support/migrated-database";

let isStalling = true;
let stalled = 0;
/** A mirror that never answers holds a run in `scout`. */
const mirror = createServer((_, response) => (isStalling ? (stalled += 1) : response.end('{"skills": []}')));

afterAll(() => void mirror.close().closeAllConnections());

test("after kill -9 in mid-run, a later run takes over", async () => {
  const DATA_DIR = temporaryFolder();
  const postgres = POSTGRES_URL ? await createMigratedPostgres() : null;
  if (!postgres) await copyMigratedEmbedded(DATA_DIR);
  const settings = {
    ...TEST_SECRETS,
    DATA_DIR,
    DATABASE_URL: postgres?.url,
    WEBHOOK_ALLOW_PRIVATE: "true",
    STARTER_SKILLS: "false",
  };
  try {
    const server = await startBuiltServer(settings);
    const api = connectTo(() => ({
      url: server.url,
      operatorToken: server.operatorToken(),
      cronSecret: TEST_SECRETS.CRON_SECRET,
    }));
    ok(
      await api.operator.post("/api/operator/mirrors", {
        url: `http://127.0.0.1:${await listenOnLoopback(mirror)}`,
      }),
    );
    ok(await api.cron.get("/api/cron/master"));
    await eventually("the run reaches the mirror", () => stalled === 1);
    expect(ok(await api.cron.get("/api/cron/master/status")).status).toBe("running");
    await server.stop("SIGKILL");

    isStalling = false;
    await startBuiltServer(server.settings);
    expect(ok(await api.cron.post("/api/cron/master/run")).jobs).toHaveLength(16);
    expect(ok(await api.operator.get("/api/operator/jobs/runs")).data).toMatchObject([
      { status: "ok" },
      { status: "interrupted", jobs: [{ name: "diagnostics" }, { name: "reinvest" }] },
    ]);
  } finally {
    await stopBuiltServers();
    await postgres?.drop();
  }
}, 120_000);
