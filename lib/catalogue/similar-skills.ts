import type { Context } from "@/lib/platform/context";
import { type SkillSummary, SUMMARY_COLUMNS, type SummaryRow, toSummary } from "./summary";

const EACH_OF_FREE_AND_PAID = 3;

/** The most alike first. Free ones have places of their own, so that a buyer always sees the free alternatives. */
export async function findSimilarSkills(ctx: Context, skillId: string): Promise<SkillSummary[]> {
  const rows = await ctx.db.$queryRaw<SummaryRow[]>`
    SELECT ${SUMMARY_COLUMNS}
    FROM similar_listings(${skillId}::uuid, ${EACH_OF_FREE_AND_PAID}) JOIN skills skill ON skill.id = similar_id
    ORDER BY likeness DESC, skill.install_count DESC, skill.id`;
  return rows.map(toSummary);
}
