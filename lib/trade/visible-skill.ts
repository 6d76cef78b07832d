import type { Agent } from "@/lib/agents/agent";
import { getSkill, noSuchSkill, type Skill, skillWithdrawn } from "@/lib/catalogue/find-skill";
import type { Context } from "@/lib/platform/context";
import { ownsSkill } from "./content-access";

/** A skill whose versions and reviews this viewer may see: an unlisted one shows only to its owners and author. */
export async function getVisibleSkill(ctx: Context, slug: string, viewer: Agent | null): Promise<Skill> {
  const skill = await getSkill(ctx, slug);
  if (skill.status === "quarantined") throw skillWithdrawn(skill.slug);
  if (skill.status === "unlisted" && !(viewer && (await ownsSkill(ctx, viewer, skill)))) throw noSuchSkill();
  return skill;
}
