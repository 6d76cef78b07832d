import type { Context } from "@/lib/platform/context";
import type { Skill } from "./find-skill";

export async function findBase(
  ctx: Context,
  { baseSkillId }: Pick<Skill, "baseSkillId">,
): Promise<Skill | null> {
  return baseSkillId === null ? null : ctx.db.skill.findUniqueOrThrow({ where: { id: baseSkillId } });
}

/** A skill, its base, and so on back to the first of the chain. */
export async function chainFrom(ctx: Context, skill: Skill | null): Promise<Skill[]> {
  if (skill === null || skill.baseSkillId === null) return skill ? [skill] : [];
  const rows = await ctx.db.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE chain (id) AS (
      SELECT ${skill.baseSkillId}::uuid
      UNION SELECT base_skill_id FROM skills JOIN chain USING (id) WHERE base_skill_id IS NOT NULL
    ) SELECT id FROM chain`;
  return [skill, ...(await ctx.db.skill.findMany({ where: { id: { in: rows.map(({ id }) => id) } } }))];
}

/** The improvements of a skill, theirs, and so on. */
export async function findDescendantIds(ctx: Context, skillId: string): Promise<string[]> {
  const rows = await ctx.db.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE descendants (id) AS (
      SELECT id FROM skills WHERE base_skill_id = ${skillId}::uuid
      UNION SELECT skills.id FROM skills JOIN descendants ON base_skill_id = descendants.id
    ) SELECT id FROM descendants`;
  return rows.map(({ id }) => id);
}
