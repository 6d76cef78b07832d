import { randomUUID } from "node:crypto";
import { type Clock, HOUR_MS } from "@/lib/platform/clock";
import { closeContext, type Context } from "@/lib/platform/context";
import { checkRateLimitStore, countRequest } from "@/lib/platform/rate-limit";
import { LocalCounter, MAX_LOCAL_CALLERS } from "@/lib/platform/rate-limit/local-counter";
import type { Environment } from "@/lib/platform/settings";
import { bareContext } from "../support/bare-context";
import { startFaultyLink } from "../support/faulty-link";
import { eventually } from "../support/loopback";
import { startUpstashBridge } from "../support/upstash-bridge";

const REDIS_URL = process.env.TEST_REDIS_URL ?? "";
const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

function instance(environment: Environment = {}, clock?: Clock) {
  const ctx = bareContext(environment, clock);
  cleanUps.push(() => closeContext(ctx));
  return ctx;
}

const newBucket = (limit: number) => ({ name: "test", id: randomUUID(), limit });

async function expectWindowToFollowClock(environment: Environment) {
  let nowMs = Date.parse("2030-01-01T10:20:00Z");
  const ctx = instance(environment, { now: () => new Date(nowMs) });
  const bucket = newBucket(2);
  const resetAtMs = nowMs + HOUR_MS;

  expect(await countRequest(ctx, bucket)).toEqual({ allowed: true, limit: 2, remaining: 1, resetAtMs });
  nowMs = resetAtMs - 1;
  expect(await countRequest(ctx, bucket)).toEqual({ allowed: true, limit: 2, remaining: 0, resetAtMs });
  expect(await countRequest(ctx, bucket)).toEqual({ allowed: false, limit: 2, remaining: 0, resetAtMs });
  expect(await countRequest(ctx, { ...bucket, name: "other" })).toMatchObject({ remaining: 1 });
  nowMs = resetAtMs;
  expect(await countRequest(ctx, bucket)).toMatchObject({ remaining: 1, resetAtMs: resetAtMs + HOUR_MS });
}

describe("in the process", () => {
  test("allows the limit, then refuses until the window ends", () => expectWindowToFollowClock({}));

  test("forgets the longest idle caller rather than grow", () => {
    const counter = new LocalCounter();
    const count = (key: string) => counter.count({ key, limit: 1, windowMs: HOUR_MS }, 0);
    for (let caller = 0; caller <= MAX_LOCAL_CALLERS; caller += 1) count(String(caller));
    expect([count("1").allowed, count("0").allowed]).toEqual([false, true]);
  });

  test("has no store to fail", async () => {
    expect(await checkRateLimitStore(instance())).toEqual({ store: "in-process", ok: true, problem: null });
  });
});

async function linkTo(url: string) {
  const link = await startFaultyLink(url);
  cleanUps.push(link.close);
  return link;
}

const STORES = {
  async redis() {
    const link = await linkTo(REDIS_URL);
    return { link, environment: { REDIS_URL: link.url } };
  },
  async upstash() {
    const bridge = await startUpstashBridge(REDIS_URL);
    cleanUps.push(bridge.close);
    const link = await linkTo(bridge.url);
    return {
      link,
      environment: { UPSTASH_REDIS_REST_URL: link.url, UPSTASH_REDIS_REST_TOKEN: bridge.token },
    };
  },
};

(REDIS_URL ? describe : describe.skip)("with a Redis server", () => {
  // Upstash's windows begin at multiples of their length; no test should cross into the next.
  const longBucket = (limit: number) => ({ ...newBucket(limit), windowMs: 10_000 * HOUR_MS });

  async function shareCounters(first: Context, second: Context) {
    const bucket = longBucket(5);
    await countRequest(first, bucket);
    return (await countRequest(second, bucket)).remaining === 3;
  }

  test("plain Redis keeps the same windows as the process", () => expectWindowToFollowClock({ REDIS_URL }));

  test("a wrong Upstash token is reported, and requests are still counted", async () => {
    const { environment } = await STORES.upstash();
    const ctx = instance({ ...environment, UPSTASH_REDIS_REST_TOKEN: "wrong" });
    expect(await countRequest(ctx, newBucket(5))).toMatchObject({ allowed: true, limit: 5, remaining: 4 });
    expect(await checkRateLimitStore(ctx)).toMatchObject({
      ok: false,
      problem: expect.stringContaining("Unauthorized"),
    });
  });

  describe.each(["redis", "upstash"] as const)("through %s", (store) => {
    test("two instances together allow exactly the limit", async () => {
      const { environment } = await STORES[store]();
      const instances = [instance(environment), instance(environment)];
      for (const ctx of instances)
        expect(await checkRateLimitStore(ctx)).toEqual({ store, ok: true, problem: null });

      const bucket = longBucket(10);
      const answers = await Promise.all(
        instances.flatMap((ctx) => Array.from({ length: 15 }, () => countRequest(ctx, bucket))),
      );
      const allowed = answers.filter((answer) => answer.allowed);
      expect(allowed.map(({ remaining }) => remaining).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    });

    test.each(["cut", "hanging"] as const)(
      "a %s link: counts on without waiting, then heals",
      async (fault) => {
        const { link, environment } = await STORES[store]();
        const [ctx, other] = [instance(environment), instance(environment)];
        await checkRateLimitStore(ctx);
        const bucket = longBucket(3);
        await countRequest(ctx, bucket);

        link.set(fault);
        expect(await countRequest(ctx, bucket)).toMatchObject({ allowed: true, limit: 3, remaining: 1 });
        const nextTurn = new Promise((resolve) => setImmediate(resolve, "waited"));
        expect(await Promise.race([countRequest(ctx, bucket), nextTurn])).toMatchObject({ remaining: 0 });
        expect(await countRequest(ctx, bucket)).toMatchObject({ allowed: false });
        expect(ctx.logged.filter((line) => line.includes("store is down"))).toHaveLength(1);

        link.set("working");
        await eventually("the counters are shared again", () => shareCounters(ctx, other));
      },
    );

    test("a store that is down from the start is reported, and used once it is up", async () => {
      const { link, environment } = await STORES[store]();
      link.set("cut");
      const ctx = instance(environment);
      expect(await checkRateLimitStore(ctx)).toEqual({
        store,
        ok: false,
        problem: expect.stringMatching(/\w/),
      });
      link.set("working");
      expect(await checkRateLimitStore(ctx)).toMatchObject({ ok: true });
      expect(await shareCounters(ctx, instance(environment))).toBe(true);
    });
  });
});
