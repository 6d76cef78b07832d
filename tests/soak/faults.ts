import { setTimeout as sleep } from "node:timers/promises";
import type { TestAgent } from "../support/client";
import { eventually } from "../support/loopback";
import type { Excuse } from "./observer";
import type { Rig } from "./rig";

type Fault = { name: string; excuse: Excuse | null; begin(): unknown; end(): unknown; lastsMs?: number };

const OUTAGE_MS = 4000;
/** Long enough for the exchange to give up on connections that say nothing. */
const SILENCE_MS = 20_000;

export function faultsOf({ postgres, redis, databaseLink, stripeLink, instances }: Rig): Fault[] {
  const onLink = (link: Rig["stripeLink"], state: "cut" | "hanging") => ({
    begin: () => link.set(state),
    end() {
      // The link has dropped bytes, so its connections cannot go on.
      link.set("cut");
      link.set("working");
    },
  });
  const onInstance = (index: number, signal: NodeJS.Signals): Fault => ({
    name: `instance ${index} gets ${signal}`,
    excuse: `instance ${index}`,
    begin: () => instances[index].current.stop(signal),
    end: instances[index].start,
    lastsMs: 0,
  });
  return [
    onInstance(0, "SIGKILL"),
    {
      name: "PostgreSQL crashes",
      excuse: "database",
      begin: () => postgres.current.stop(),
      end: postgres.start,
    },
    { name: "Redis stops", excuse: null, begin: () => redis.current.stop(), end: redis.start },
    { name: "Stripe is unreachable", excuse: "stripe", ...onLink(stripeLink, "cut") },
    onInstance(1, "SIGKILL"),
    { name: "PostgreSQL is cut off", excuse: "database", ...onLink(databaseLink, "cut") },
    {
      name: "PostgreSQL goes silent",
      excuse: "database",
      ...onLink(databaseLink, "hanging"),
      lastsMs: SILENCE_MS,
    },
    { name: "Stripe goes silent", excuse: "stripe", ...onLink(stripeLink, "hanging") },
    onInstance(0, "SIGTERM"),
  ];
}

/** Both instances reach the database and Stripe, and count in the same Redis. */
async function isWhole({ clients }: Rig, { id, key }: TestAgent) {
  const remaining: number[] = [];
  for (const client of [...clients, clients[0]]) {
    const answer = await client.withKey(key).get("/agents/me");
    if (answer.status !== 200) return false;
    remaining.push(Number(answer.headers.get("x-ratelimit-remaining")));
  }
  if (remaining.some((left, index) => left !== remaining[0] - index)) return false;
  const checkouts = await Promise.all(
    clients.map((client) => client.post(`/api/agents/${id}/load-credits`, { amount: 5 })),
  );
  return checkouts.every(({ status }) => status === 200);
}

/** Returns how long the exchange took to heal once the fault was over. */
export async function inflict(rig: Rig, fault: Fault, probe: TestAgent) {
  await fault.begin();
  await sleep(fault.lastsMs ?? OUTAGE_MS);
  await fault.end();
  const endedAt = performance.now();
  await eventually(`the exchange heals after "${fault.name}"`, () => isWhole(rig, probe).catch(() => false));
  return performance.now() - endedAt;
}
