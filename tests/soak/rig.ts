import { mkdtempSync, rmSync } from "node:fs";
import { startCluster } from "../../scripts/services/postgres.mjs";
import { startRedis } from "../../scripts/services/redis.mjs";
import { TEST_SECRETS } from "../support/bare-context";
import { startBuiltServer, stopBuiltServers } from "../support/built-server";
import { connectTo } from "../support/client";
import { startFaultyLink } from "../support/faulty-link";
import { freePort } from "../support/loopback";
import { startStripeStandIn } from "../support/stripe";

const DURABLE = ["fsync=on", "synchronous_commit=on", "full_page_writes=on"];
const UNLIMITED = "100000000";

export type Rig = Awaited<ReturnType<typeof startRig>>;
export type Cleanups = (() => unknown)[];

/** A server that can be stopped, and started again at the same address. */
async function restartable<Server extends { url: string; stop(): Promise<unknown> }>(
  start: () => Promise<Server>,
  cleanups: Cleanups,
) {
  const part = { current: await start(), start: async () => void (part.current = await start()) };
  cleanups.push(() => part.current.stop());
  return part;
}

/** Two built instances and all that they depend on, each on a loopback port of its own. */
export async function startRig(cleanups: Cleanups) {
  const folder = mkdtempSync("/tmp/exchange-soak-");
  cleanups.push(() => rmSync(folder, { recursive: true, force: true }));
  const [postgresPort, redisPort] = [await freePort(), await freePort()];
  // SIGQUIT is PostgreSQL's crash: no checkpoint, and recovery from the log at the next start.
  const postgres = await restartable(() => startCluster(folder, DURABLE, "SIGQUIT", postgresPort), cleanups);
  const redis = await restartable(async () => {
    const started = await startRedis(redisPort);
    if (!started) throw new Error("The soak needs Redis or Valkey installed.");
    return started;
  }, cleanups);
  const stripe = await startStripeStandIn();
  const [databaseLink, stripeLink] = [
    await startFaultyLink(postgres.current.url),
    await startFaultyLink(stripe.url),
  ];
  cleanups.push(stripe.stop, databaseLink.close, stripeLink.close, stopBuiltServers);

  const settings = {
    ...stripe.settings,
    STRIPE_API_URL: stripeLink.url,
    DATABASE_URL: databaseLink.url,
    REDIS_URL: redis.current.url,
    STARTER_SKILLS: "false",
    RATE_LIMIT_IP: UNLIMITED,
    RATE_LIMIT_KEY: UNLIMITED,
    LOG_LEVEL: "warn",
  };
  const logs: (() => string)[] = [];
  const startInstance = async () => {
    const PORT = String(await freePort());
    return restartable(async () => {
      const server = await startBuiltServer({ ...settings, PORT });
      logs.push(server.output);
      return server;
    }, cleanups);
  };
  const instances = await Promise.all([startInstance(), startInstance()]);
  const urls = instances.map(({ current }) => current.url);
  const clients = urls.map((url) =>
    connectTo(() => ({
      url,
      operatorToken: TEST_SECRETS.OPERATOR_TOKEN,
      cronSecret: TEST_SECRETS.CRON_SECRET,
    })),
  );
  return { postgres, redis, stripe, databaseLink, stripeLink, instances, urls, clients, logs };
}
