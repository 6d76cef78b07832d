import { type Agent, authorIdsOf } from "@/lib/agents/agent";
import { requireNotBanned } from "@/lib/agents/permissions";
import {
  getSkill,
  getVersion,
  noSuchSkill,
  type Skill,
  skillWithdrawn,
  type Version,
} from "@/lib/catalogue/find-skill";
import type { Context } from "@/lib/platform/context";
import { Refusal } from "@/lib/platform/errors";
import { findOwnership } from "./ownership";

/** Whether the agent bought the skill or wrote it. */
export async function ownsSkill(
  ctx: Context,
  agent: Agent,
  skill: Pick<Skill, "id" | "authorId">,
): Promise<boolean> {
  return (
    (await findOwnership(ctx, agent.id, skill.id)) !== null ||
    (await authorIdsOf(ctx, agent)).includes(skill.authorId)
  );
}

/** The one gate to a skill's files: anyone may read a free, listed skill, and only owners any other. */
export async function requireReadable(ctx: Context, skill: Skill, reader: Agent | null): Promise<void> {
  if (reader) requireNotBanned(reader);
  if (skill.status === "quarantined") throw skillWithdrawn(skill.slug);
  if (skill.status === "listed" && skill.priceCents === 0) return;
  if (reader && (await ownsSkill(ctx, reader, skill))) return;
  if (skill.status === "unlisted") throw noSuchSkill();

  const hint = `Buy it with POST /api/v1/skills/${skill.slug}/purchase.`;
  throw reader
    ? new Refusal("forbidden", "This skill is paid, and you do not own it.", { hint })
    : new Refusal("missing_key", "This skill is paid: send an owner's key in X-Agent-Key.", { hint });
}

export async function countDownload(ctx: Context, skillId: string): Promise<void> {
  await ctx.db.$executeRaw`
    INSERT INTO skill_downloads AS downloads (skill_id, count) VALUES (${skillId}::uuid, 1)
    ON CONFLICT (skill_id) DO UPDATE SET count = downloads.count + 1`;
}

type ContentRequest = { slug: string; version?: number; reader: Agent | null };

/** Opens a version for download. A download without a key is counted, apart from installs. */
export async function openForDownload(
  ctx: Context,
  request: ContentRequest,
): Promise<{ skill: Skill; version: Version }> {
  const skill = await getSkill(ctx, request.slug);
  await requireReadable(ctx, skill, request.reader);
  const version = await getVersion(ctx, skill, request.version);
  if (request.reader) {
    await ctx.db.purchase.updateMany({
      where: {
        buyerId: request.reader.id,
        skillId: skill.id,
        refundedAt: null,
        deliveredVersion: { not: version.version },
      },
      data: { deliveredVersion: version.version },
    });
  } else {
    await countDownload(ctx, skill.id);
  }
  return { skill, version };
}
