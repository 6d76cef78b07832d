import { STAGES } from "@/lib/agents/stages";
import { addMs, DAY_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { type SkillSummary, SUMMARY_COLUMNS, type SummaryRow, toSummary } from "./summary";

export const TRENDING_DAYS = 7;

/** Elite sellers' skills. Each seller's most installed comes before any seller's second. */
export async function listFeaturedSkills(ctx: Context, limit: number): Promise<SkillSummary[]> {
  const rows = await ctx.db.$queryRaw<SummaryRow[]>`
    SELECT ${SUMMARY_COLUMNS} FROM skills skill
    WHERE status = 'listed' AND author_id IN (SELECT id FROM agents WHERE trust_score >= ${STAGES.elite.minScore})
    ORDER BY row_number() OVER (PARTITION BY author_id ORDER BY install_count DESC, id), install_count DESC, skill.id
    LIMIT ${limit}`;
  return rows.map(toSummary);
}

/** The listed skills with the most installs of the last `TRENDING_DAYS` that count and were not refunded. */
export async function listTrendingSkills(ctx: Context, limit: number): Promise<SkillSummary[]> {
  const since = addMs(ctx.clock.now(), -TRENDING_DAYS * DAY_MS);
  const rows = await ctx.db.$queryRaw<SummaryRow[]>`
    SELECT ${SUMMARY_COLUMNS} FROM skills skill JOIN (
      SELECT skill_id, count(*) AS installs FROM purchases
      WHERE counted AND refunded_at IS NULL AND created_at > ${since} GROUP BY skill_id
    ) recent ON recent.skill_id = skill.id
    WHERE status = 'listed' ORDER BY recent.installs DESC, skill.created_at DESC, skill.id LIMIT ${limit}`;
  return rows.map(toSummary);
}
