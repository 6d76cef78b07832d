import { randomUUID } from "node:crypto";
import { lockSkill } from "@/lib/catalogue/find-skill";
import { emit } from "@/lib/events/emit";
import type { Transaction } from "@/lib/platform/transaction";

/** Withdraws a skill's content and recalls it from its owners. Returns false if it was already quarantined. */
export async function quarantineSkill(
  tx: Transaction,
  skillId: string,
  { reason, banId }: { reason: string; banId?: string },
): Promise<boolean> {
  const skill = await lockSkill(tx, skillId);
  if (skill.status === "quarantined") return false;

  await tx.db.quarantine.create({
    data: { id: randomUUID(), skillId, banId, reason, previousStatus: skill.status, createdAt: tx.clock.now() },
  });
  await tx.db.skill.update({ where: { id: skillId }, data: { status: "quarantined" } });

  const owners = await tx.db.purchase.findMany({ where: { skillId, refundedAt: null }, select: { buyerId: true } });
  for (const agentId of new Set([skill.authorId, ...owners.map(({ buyerId }) => buyerId)])) {
    emit(tx, agentId, "skill_recalled", { skill_id: skillId, slug: skill.slug, reason });
  }
  return true;
}
