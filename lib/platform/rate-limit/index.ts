import { HOUR_MS } from "../clock";
import { type Context, defineService } from "../context";
import type { Settings } from "../settings";
import type { Allowance, SharedCounter } from "./counter";
import { LocalCounter } from "./local-counter";
import { SharedStore } from "./shared-store";

export type { Allowance } from "./counter";

/** `id` reaches the store and its error messages, so it must never be a secret. */
export type Bucket = { name: string; id: string; limit: number; windowMs?: number };

export type RateLimitStoreCheck = {
  store: "upstash" | "redis" | "in-process";
  ok: boolean;
  problem: string | null;
};

/** A client is loaded only where its setting asks for it. */
async function loadCounter(settings: Settings): Promise<SharedCounter | null> {
  if (settings.UPSTASH_REDIS_REST_URL && settings.UPSTASH_REDIS_REST_TOKEN) {
    const { UpstashCounter } = await import("./upstash-counter");
    return new UpstashCounter(settings.UPSTASH_REDIS_REST_URL, settings.UPSTASH_REDIS_REST_TOKEN);
  }
  if (!settings.REDIS_URL) return null;
  const { RedisCounter } = await import("./redis-counter");
  return new RedisCounter(settings.REDIS_URL);
}

const localCounter = defineService("rate-limit.local", () => new LocalCounter());

const sharedStore = defineService(
  "rate-limit.shared",
  async (ctx) => {
    const counter = await loadCounter(ctx.settings);
    return counter && new SharedStore(counter, ctx.log);
  },
  async (store) => (await store)?.close(),
);

/** Counts one request: in the shared store if there is one and it answers, else in this process. */
export async function countRequest(ctx: Context, bucket: Bucket): Promise<Allowance> {
  const quota = {
    key: `${bucket.name}:${bucket.id}`,
    limit: bucket.limit,
    windowMs: bucket.windowMs ?? HOUR_MS,
  };
  const nowMs = ctx.clock.now().getTime();
  const shared = await (await sharedStore(ctx))?.count(quota, nowMs);
  if (!shared) return localCounter(ctx).count(quota, nowMs);
  localCounter(ctx).follow(quota.key, shared);
  return shared;
}

/** How long to tell a refused caller to wait, in whole units and at least one. */
export function timeUntilReset(ctx: Context, { resetAtMs }: Allowance, unitMs: number): number {
  return Math.max(1, Math.ceil((resetAtMs - ctx.clock.now().getTime()) / unitMs));
}

export async function checkRateLimitStore(ctx: Context): Promise<RateLimitStoreCheck> {
  const shared = await sharedStore(ctx);
  if (!shared) return { store: "in-process", ok: true, problem: null };
  const problem = await shared.probe();
  return { store: ctx.settings.UPSTASH_REDIS_REST_URL ? "upstash" : "redis", ok: problem === null, problem };
}
