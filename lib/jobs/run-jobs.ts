import type { Context } from "@/lib/platform/context";
import type { Job } from "./job";
import type { Run } from "./runner/history";
import type { PlannedJob } from "./runner/run-job";
import { runPlan, type RunRequest } from "./runner/run-plan";
import { JOB_NAMES, type JobName, timeoutMsOf } from "./schedule";
import { diagnostics } from "./work/diagnostics";
import { health } from "./work/health";
import { reinvest } from "./work/reinvest";
import { seller } from "./work/seller";

const JOBS: Partial<Record<JobName, Job>> = { diagnostics, reinvest, seller, health };

export const PLAN: PlannedJob[] = JOB_NAMES.flatMap((name) => (JOBS[name] ? { name, timeoutMs: timeoutMsOf(name), run: JOBS[name] } : []));

/** Runs every job, or `only` one, and waits for the end. */
export function runJobs(ctx: Context, request: RunRequest = {}): Promise<Run> {
  return runPlan(ctx, PLAN.filter(({ name }) => name === (request.only ?? name)), request);
}
