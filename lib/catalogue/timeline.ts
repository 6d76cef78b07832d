import { startOfMonth, utcDay } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { prepared } from "@/lib/platform/database/prepared";
import { type Totals, TOTALS_COLUMNS } from "./stats";

/** `month` is YYYY-MM in UTC. */
export type TimelinePoint = Totals & { month: string };

/**
 * Running totals for every month from the first with anything in it to this one. A takedown or refund
 * leaves the month in which the skill or purchase began, so the last point equals the stats.
 */
export async function readTimeline(ctx: Context): Promise<TimelinePoint[]> {
  const rows = await ctx.db.$queryRaw<(Totals & { month: Date })[]>(prepared`
    SELECT month, ${TOTALS_COLUMNS} FROM monthly_counts WHERE measure <> 'revision' GROUP BY month`);
  const added = new Map(rows.map((row) => [row.month.getTime(), row]));
  const startsMs = [...added.keys(), startOfMonth(ctx.clock.now()).getTime()];
  const last = new Date(Math.max(...startsMs));

  const points: TimelinePoint[] = [];
  const totals: Totals = { skills: 0, users: 0, installs: 0 };
  for (let month = new Date(Math.min(...startsMs)); month <= last; month = startOfMonth(month, 1)) {
    const row = added.get(month.getTime());
    totals.skills += row?.skills ?? 0;
    totals.users += row?.users ?? 0;
    totals.installs += row?.installs ?? 0;
    points.push({ month: utcDay(month).slice(0, "YYYY-MM".length), ...totals });
  }
  return points;
}
