import { z } from "zod";
import { pingDatabase } from "@/lib/jobs/check-database";
import { runJobs } from "@/lib/jobs/run-jobs";
import { findLatestRun } from "@/lib/jobs/runner/history";
import { inBackground } from "@/lib/platform/background";
import { siteUrl } from "@/lib/platform/links";
import { defineEndpoint, type Endpoint } from "../endpoint";
import { ANONYMOUS } from "../request/authenticate";
import { runEndpoint } from "../run-endpoint";
import { presentRun, runWire } from "../wire/job-run";

type Method = "GET" | "POST";

const MASTER_PATH = "/api/cron/master";

function defineRun(name: string, method: Method): Endpoint {
  return defineEndpoint({
    name,
    method,
    path: `${MASTER_PATH}/run`,
    auth: "cron",
    summary: "Run every job and wait, for at most ten minutes. If a run is under way, wait for that one.",
    errors: ["conflict"],
    response: runWire,
    handle: async ({ ctx }) => presentRun(await runJobs(ctx)),
  });
}

const run = defineRun("runMasterJob", "POST");

function defineTrigger(name: string, method: Method): Endpoint {
  return defineEndpoint({
    name,
    method,
    path: MASTER_PATH,
    auth: "cron",
    summary: "Answer at once, and run every job in the background.",
    response: z.object({ status: z.literal("started"), status_url: z.url() }),
    handle({ ctx, request }) {
      // Within the process: behind a proxy or a login, an exchange often cannot reach its own address.
      const call = new Request(siteUrl(ctx, run.path), { method: run.method, headers: request.headers });
      inBackground(ctx, "the master job", async (own) => {
        await runEndpoint(own, call, { endpoint: run, params: {} }, ANONYMOUS);
      });
      return { status: "started" as const, status_url: siteUrl(ctx, status.path) };
    },
  });
}

const neverRun = z.object({ status: z.literal("never_run"), jobs: runWire.shape.jobs });

const status = defineEndpoint({
  name: "getMasterJobStatus",
  method: "GET",
  path: `${MASTER_PATH}/status`,
  auth: "cron",
  summary: "The latest run of every job, ended or not.",
  response: z.union([runWire, neverRun]),
  async handle({ ctx }) {
    const latest = await findLatestRun(ctx);
    return latest ? presentRun(latest) : { status: "never_run" as const, jobs: [] };
  },
});

const testDatabase = defineEndpoint({
  name: "testDatabase",
  method: "GET",
  path: `${MASTER_PATH}/test-db`,
  auth: "cron",
  summary: "Check that the database answers.",
  response: z.object({
    status: z.literal("ok"),
    database: z.enum(["embedded", "postgres"]),
    latency_ms: z.int(),
  }),
  handle: async ({ ctx }) => ({
    status: "ok" as const,
    database: ctx.database.kind,
    latency_ms: await pingDatabase(ctx),
  }),
});

export const MASTER_JOB_ENDPOINTS = [
  defineTrigger("startMasterJob", "POST"),
  defineTrigger("startMasterJobOnSchedule", "GET"),
  run,
  defineRun("runMasterJobOnSchedule", "GET"),
  status,
  testDatabase,
];
