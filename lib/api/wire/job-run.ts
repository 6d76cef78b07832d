import { z } from "zod";
import type { Run } from "@/lib/jobs/runner/history";
import { timestamp } from "./fields";

export const runWire = z.object({
  run_id: z.int(),
  status: z
    .enum(["running", "ok", "failed", "interrupted"])
    .describe("`failed` if any job failed or timed out."),
  started_by: z.string(),
  started_at: timestamp,
  finished_at: timestamp.nullable(),
  summary: z.string().nullable(),
  jobs: z
    .array(
      z.object({
        name: z.string(),
        status: z.enum(["ok", "failed", "timed_out"]),
        duration_ms: z.int(),
        summary: z.string(),
      }),
    )
    .describe("Those that have ended, in order."),
});

export function presentRun(run: Run): z.output<typeof runWire> {
  return {
    run_id: run.id,
    status: run.status,
    started_by: run.startedBy,
    started_at: run.startedAt.toISOString(),
    finished_at: run.finishedAt?.toISOString() ?? null,
    summary: run.summary,
    jobs: run.jobs.map(({ name, status, durationMs, summary }) => ({
      name,
      status,
      duration_ms: durationMs,
      summary,
    })),
  };
}
