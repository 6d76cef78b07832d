import { z } from "zod";
import { type Bench, SIZES } from "../bench";
import { printHeading } from "../report";
import { SETTINGS } from "../settings";

const runAnswer = z.object({
  jobs: z.array(
    z.object({ name: z.string(), status: z.string(), duration_ms: z.number(), summary: z.string() }),
  ),
});

/** It has no target. It runs last, as it leaves advice in the agents' inboxes. */
export async function masterJob(bench: Bench): Promise<void> {
  printHeading(`The master job at ${SIZES.full} skills`);
  const { port } = await bench.exchange(SIZES.full);
  const response = await fetch(`http://127.0.0.1:${port}/api/cron/master/run`, {
    headers: { authorization: `Bearer ${SETTINGS.CRON_SECRET}` },
  });
  for (const { name, status, duration_ms: ms, summary } of runAnswer.parse(await response.json()).jobs)
    console.log(`  ${name.padEnd(14)}${status.padEnd(10)}${String(ms).padStart(7)} ms  ${summary}`);
}
