import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { saveBookmark } from "@/lib/jobs/bookmark";
import type { Job, JobContext } from "@/lib/jobs/job";
import { PLAN } from "@/lib/jobs/run-jobs";
import { LEASE_MS } from "@/lib/jobs/runner/lease";
import { runPlan } from "@/lib/jobs/runner/run-plan";
import { allowanceMs, JOB_NAMES, type JobName, RUN_BUDGET_MS, timeoutMsOf } from "@/lib/jobs/schedule";
import { backgroundSettled } from "@/lib/platform/background";
import { readSchedules, startScheduler } from "@/server/scheduler";
import { ok } from "../support/client";
import { describeOnPostgres, startExchange, useExchange } from "../support/exchange";

// No request to this address could succeed, so the background call must do without one.
const exchange = useExchange({ SITE_URL: "https://exchange.invalid" });
const MASTER = "/api/cron/master";

const planned = (name: JobName, run: Job, timeoutMs = 20_000) => ({ name, run, timeoutMs });
const isWritten = async (name: string) => (await exchange.ctx.db.jobBookmark.count({ where: { name } })) > 0;
const openAlerts = async () => ok(await exchange.operator.get("/api/operator/alerts?status=open")).data;

type Write = (ctx: JobContext, name: string) => Promise<unknown>;

/** A job that waits to be let go, then tries to write. */
function heldJob(mark: string, write: Write = (ctx, name) => saveBookmark(ctx, name, 1)) {
  const [start, release, end] = [new AbortController(), new AbortController(), new AbortController()];
  const run: Job = async (ctx) => {
    start.abort();
    await once(release.signal, "abort");
    await write(ctx, mark).finally(() => end.abort());
    return "done";
  };
  const ended = once(end.signal, "abort");
  return { run, started: once(start.signal, "abort"), finish: () => (release.abort(), ended) };
}

test.each([
  ["POST", ""],
  ["GET", ""],
  ["POST", "/run"],
  ["GET", "/run"],
  ["GET", "/status"],
  ["GET", "/test-db"],
])("%s master%s needs the cron bearer", async (method, path) => {
  const wrong = ["Bearer wrong", "Bearer ", `Bearer ${exchange.environment.OPERATOR_TOKEN}`];
  for (const headers of [undefined, ...wrong.map((authorization) => ({ authorization }))])
    expect((await exchange.request(method, MASTER + path, { headers })).status).toBe(401);
  expect(ok(await exchange.cron.get(`${MASTER}/status`))).toEqual({ status: "never_run", jobs: [] });
});

test("master answers at once, and its run goes on in the background", async () => {
  expect(ok(await exchange.cron.get(`${MASTER}/test-db`)).status).toBe("ok");
  expect(ok(await exchange.cron.post(MASTER)).status).toBe("started");
  await backgroundSettled(exchange.ctx);
  const { status, jobs } = ok(await exchange.cron.get(`${MASTER}/status`));
  expect(jobs).toMatchObject(JOB_NAMES.map((name) => ({ name, status: "ok" })));
  expect(status).toBe("ok");
});

test("the operator runs one job by hand, on the record", async () => {
  const run = ok(await exchange.operator.post("/api/operator/jobs/run", { job: "reinvest" }));
  expect(run).toMatchObject({ started_by: "operator", jobs: [{ name: "reinvest", status: "ok" }] });
  expect(ok(await exchange.operator.get("/api/operator/jobs/runs")).data[0]).toEqual(run);
  expect(
    await exchange.ctx.db.operatorAction.count({ where: { action: "run_jobs", target: "reinvest" } }),
  ).toBe(1);
  expect((await exchange.operator.post("/api/operator/jobs/run", { job: "nap" })).text).toContain(
    "security_scan",
  );
});

test("a job that throws or hangs writes nothing afterwards, stops no other, and is reported once", async () => {
  const hanging = heldJob("after the time-out");
  const throwing: Job = () => Promise.reject(new Error("Out of cheese"));
  const plan = [planned("reinvest", throwing), planned("seller", hanging.run, 50), ...PLAN.slice(-1)];
  const run = await runPlan(exchange.ctx, plan);
  expect(run).toMatchObject({
    status: "failed",
    jobs: [
      { status: "failed", summary: "Out of cheese" },
      { status: "timed_out" },
      { name: "health", status: "ok" },
    ],
  });
  await hanging.finish();
  expect(await isWritten("after the time-out")).toBe(false);

  ok(await exchange.operator.post("/api/operator/jobs/run", { job: "health" }));
  expect((await openAlerts()).map(({ subject }: { subject: string }) => subject).sort()).toEqual([
    "The job reinvest failed",
    "The job seller timed out",
  ]);
  ok(await exchange.cron.post(`${MASTER}/run`));
  expect(await openAlerts()).toEqual([]);
});

test.each<[string, Write]>([
  ["a model's statement", (ctx, name) => ctx.db.jobBookmark.create({ data: { name, value: 1 } })],
  [
    "raw SQL",
    (ctx, name) => ctx.db.$executeRaw`INSERT INTO job_bookmarks (name, value) VALUES (${name}, '1')`,
  ],
])("%s outside a transaction works until the time-out, and not after it", async (kind, write) => {
  const late = heldJob(`${kind}, late`, write);
  const timely: Job = (ctx) => write(ctx, kind).then(() => "done");
  await runPlan(exchange.ctx, [planned("scout", timely), planned("seller", late.run, 50)]);
  await late.finish();
  expect([await isWritten(kind), await isWritten(`${kind}, late`)]).toEqual([true, false]);
});

test("a later run takes over from one that stopped renewing, which then writes nothing", async () => {
  const frozen = heldJob("after the takeover");
  const first = runPlan(exchange.ctx, [planned("scout", frozen.run), ...PLAN.slice(-1)]);
  await frozen.started;
  exchange.clock.advance(LEASE_MS + 1);
  expect(ok(await exchange.cron.post(`${MASTER}/run`)).status).toBe("ok");
  await frozen.finish();
  expect(await first).toMatchObject({ status: "interrupted", jobs: [] });
  expect(await isWritten("after the takeover")).toBe(false);
  expect(await openAlerts()).toMatchObject([{ subject: expect.stringContaining("was interrupted") }]);
});

describeOnPostgres("two instances", () => {
  test("triggered together, they make one run", async () => {
    const other = await startExchange(exchange.environment, { clock: exchange.clock });
    const held = heldJob("shared run");
    const before = await exchange.ctx.db.jobRun.count();
    const runs = [exchange, other, exchange, other].map(({ ctx }) =>
      runPlan(ctx, [planned("scout", held.run)]),
    );
    await held.started;
    await sleep(500);
    await held.finish();
    const ids = (await Promise.all(runs)).map(({ id }) => id);
    await other.stop();
    expect(new Set(ids).size).toBe(1);
    expect(await exchange.ctx.db.jobRun.count()).toBe(before + 1);
  });
});

test("however long each job takes, the run keeps its budget and every job gets the usual time", () => {
  const shares = fc.array(fc.constantFrom(0, 0.3, 0.9, 1), {
    minLength: JOB_NAMES.length,
    maxLength: JOB_NAMES.length,
  });
  fc.assert(
    fc.property(shares, (used) => {
      let remainingMs = RUN_BUDGET_MS;
      for (const [index, name] of JOB_NAMES.entries()) {
        const allowedMs = allowanceMs(timeoutMsOf(name), remainingMs, JOB_NAMES.length - index - 1);
        expect(allowedMs).toBeGreaterThanOrEqual(25_000);
        expect(allowedMs).toBeLessThanOrEqual(Math.min(timeoutMsOf(name), remainingMs));
        remainingMs -= allowedMs * (used[index] ?? 0);
      }
    }),
    { seed: 1 },
  );
});

test("every path in vercel.json answers the GET that is sent to it", async () => {
  expect(readSchedules()).toContainEqual({ path: MASTER, schedule: "0 */2 * * *" });
  for (const { path } of readSchedules()) ok(await exchange.cron.get(path));
  await backgroundSettled(exchange.ctx);
});

test("the scheduler fires unless it is off, and stopping it frees the lease", async () => {
  const { ctx } = exchange;
  const calls = (path: string) =>
    exchange.logged.filter((line) => line.includes(`"route":"${path}","status":200`)).length;
  const everySecond = (path: string) => [{ path, schedule: "* * * * * *" }];
  const [offPath, onPath] = [`${MASTER}/status`, `${MASTER}/test-db`];
  const [offBefore, onBefore] = [calls(offPath), calls(onPath)];
  const off = startScheduler(
    { ...ctx, settings: { ...ctx.settings, SCHEDULER: false } },
    everySecond(offPath),
  );
  const on = startScheduler(ctx, everySecond(onPath));
  while (calls(onPath) < onBefore + 2) await sleep(50);
  expect(calls(offPath)).toBe(offBefore);

  const held = heldJob("after the shutdown");
  const run = runPlan(ctx, [planned("scout", held.run)]);
  await held.started;
  await Promise.all([on.stop(), off.stop()]);
  await held.finish();
  expect(await run).toMatchObject({ status: "interrupted", summary: "The exchange was shut down." });
  expect(await isWritten("after the shutdown")).toBe(false);
});
