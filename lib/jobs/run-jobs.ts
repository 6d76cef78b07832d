import type { Context } from "@/lib/platform/context";
import type { Job } from "./job";
import type { Run } from "./runner/history";
import type { PlannedJob } from "./runner/run-job";
import { runPlan, type RunRequest } from "./runner/run-plan";
import { JOB_NAMES, type JobName, timeoutMsOf } from "./schedule";
import { ambassador } from "./work/ambassador";
import { booster } from "./work/booster";
import { bounties } from "./work/bounties";
import { buyer } from "./work/buyer";
import { coaching } from "./work/coaching";
import { diagnostics } from "./work/diagnostics";
import { followup } from "./work/followup";
import { health } from "./work/health";
import { onboarding } from "./work/onboarding";
import { opportunities } from "./work/opportunities";
import { optimizer } from "./work/optimizer";
import { outreach } from "./work/outreach";
import { reinvest } from "./work/reinvest";
import { scout } from "./work/scout";
import { securityScan } from "./work/security-scan";
import { seller } from "./work/seller";

const JOBS: Record<JobName, Job> = {
  diagnostics,
  reinvest,
  scout,
  outreach,
  followup,
  onboarding,
  bounties,
  opportunities,
  coaching,
  booster,
  ambassador,
  buyer,
  seller,
  optimizer,
  security_scan: securityScan,
  health,
};

export const PLAN: PlannedJob[] = JOB_NAMES.map((name) => ({
  name,
  timeoutMs: timeoutMsOf(name),
  run: JOBS[name],
}));

/** Runs every job, or `only` one, and waits for the end. */
export function runJobs(ctx: Context, request: RunRequest = {}): Promise<Run> {
  return runPlan(
    ctx,
    PLAN.filter(({ name }) => name === (request.only ?? name)),
    request,
  );
}
