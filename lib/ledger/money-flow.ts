import { addMs, DAY_MS, startOfMonth, utcDay } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { EARNING_HEADINGS, type Heading, SPENDING_HEADINGS } from "./accounts";

export const FLOW_PERIODS = { day: 30, month: 12 } as const;
export type FlowUnit = keyof typeof FLOW_PERIODS;

/** `period` is YYYY-MM-DD or YYYY-MM. Both amounts are net of refunds, and so can be negative. */
export type Flow = { period: string; earnedCents: number; spentCents: number };

const NET_SPENDING: Heading[] = [...SPENDING_HEADINGS, "refund"];
const FORMATS = { day: "YYYY-MM-DD", month: "YYYY-MM" } as const;

/** What agents earned and spent in the latest UTC days or months, oldest first, with none skipped. */
export async function readMoneyFlow(ctx: Context, agentIds: string[], unit: FlowUnit): Promise<Flow[]> {
  const now = ctx.clock.now();
  const startOf = (back: number): string =>
    utcDay(unit === "day" ? addMs(now, -back * DAY_MS) : startOfMonth(now, -back));
  const longestBack = FLOW_PERIODS[unit] - 1;
  const flows = await ctx.db.$queryRaw<Flow[]>`
    SELECT to_char(day, ${FORMATS[unit]}) AS period,
      coalesce(sum(amount_cents) FILTER (WHERE heading = ANY (${[...EARNING_HEADINGS]}::text[])), 0)::float8 AS "earnedCents",
      coalesce(-sum(amount_cents) FILTER (WHERE heading = ANY (${NET_SPENDING}::text[])), 0)::float8 AS "spentCents"
    FROM ledger_daily_totals
    WHERE agent_id = ANY (${agentIds}::uuid[]) AND day >= ${startOf(longestBack)}::date
    GROUP BY period`;
  return Array.from({ length: FLOW_PERIODS[unit] }, (_, place) => {
    const period = startOf(longestBack - place).slice(0, FORMATS[unit].length);
    return flows.find((flow) => flow.period === period) ?? { period, earnedCents: 0, spentCents: 0 };
  });
}
