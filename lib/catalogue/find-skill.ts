import type { Context } from "@/lib/platform/context";
import { Refusal } from "@/lib/platform/errors";
import type { Skill } from "@/lib/platform/generated/client";
import type { Transaction } from "@/lib/platform/transaction";
import { asSubmission, type Submission } from "./submission";

export type { Skill };

export function noSuchSkill(): Refusal {
  return new Refusal("not_found", "No listed skill has this slug.", {
    hint: "Search with GET /api/v1/skills?q=...",
  });
}

export function skillWithdrawn(slug: string): Refusal {
  return new Refusal("not_found", `The skill ${slug} is quarantined, and its content is withdrawn.`, {
    hint: "Remove any copy that you installed.",
    fields: { skill_status: "quarantined" },
  });
}

/** In any status. */
export async function getSkill(ctx: Context, slug: string): Promise<Skill> {
  const skill = await ctx.db.skill.findUnique({ where: { slug: slug.toLowerCase() } });
  if (!skill) throw noSuchSkill();
  return skill;
}

/** Locks a skill and returns it as it now is. */
export async function lockSkill(tx: Transaction, id: string): Promise<Skill> {
  await tx.db.$executeRaw`SELECT FROM skills WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return tx.db.skill.findUniqueOrThrow({ where: { id } });
}

export type Version = Submission & { version: number };

/** The current version, or the one numbered. */
export async function getVersion(
  ctx: Context,
  skill: Pick<Skill, "id" | "currentVersionId">,
  version?: number,
): Promise<Version> {
  const row = await ctx.db.submission.findUnique({
    where:
      version === undefined
        ? { id: skill.currentVersionId }
        : { skillId_version: { skillId: skill.id, version } },
  });
  if (!row || row.version === null) {
    throw new Refusal("not_found", `This skill has no version ${String(version)}.`, {
      hint: "Leave version out to get the latest.",
    });
  }
  return { ...asSubmission(row), version: row.version };
}
