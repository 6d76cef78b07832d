import type { Context } from "@/lib/platform/context";

/** After its time-out a job sends no statement, and after its lease's end it commits no transaction. */
export type JobContext = Context & {
  signal: AbortSignal;
  /** Aborts shortly before the time-out: start nothing new, and leave the rest to the next run. */
  windDown: AbortSignal;
  runId: number;
};

/** Resolves to a summary of what it did, for the operator. */
export type Job = (ctx: JobContext) => Promise<string>;

/** For an operation that answers an abort by returning what it has done so far. */
export function untilWindDown(ctx: JobContext): Context {
  return { ...ctx, signal: ctx.windDown };
}

/** Such as "Settled: 2. Drafted: 0." */
export function tally(counts: Record<string, number | string>): string {
  return Object.entries(counts)
    .map(([what, count]) => `${what}: ${count}.`)
    .join(" ");
}
