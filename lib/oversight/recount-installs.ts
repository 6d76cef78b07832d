import { lockAgents } from "@/lib/agents/agent";
import { lockSkill, type Skill } from "@/lib/catalogue/find-skill";
import type { Transaction } from "@/lib/platform/transaction";
import { countInstall } from "@/lib/trade/ownership";

/** The authors whose trust may change when this agent's installs and reviews are counted anew. */
export async function authorsToRecount(tx: Transaction, agentId: string): Promise<string[]> {
  const where = { purchases: { some: { buyerId: agentId, refundedAt: null } } };
  const skills = await tx.db.skill.findMany({ where, select: { authorId: true }, distinct: "authorId" });
  return skills.map(({ authorId }) => authorId);
}

/** Leaves one of the developer's purchases of the skill counted, or none if the skill is the developer's own. */
async function recountInstalls(
  tx: Transaction,
  skill: Skill,
  developerId: string,
  isOwnWork: boolean,
): Promise<void> {
  const purchases = await tx.db.purchase.findMany({
    where: { skillId: skill.id, refundedAt: null, buyer: { developerId } },
    orderBy: [{ counted: "desc" }, { createdAt: "asc" }],
  });
  for (const [position, { id, counted }] of purchases.entries()) {
    const counts = position === 0 && !isOwnWork;
    if (counts === counted) continue;
    await tx.db.purchase.update({ where: { id }, data: { counted: counts } });
    if (counts) await countInstall(tx, skill);
    else await tx.db.skill.update({ where: { id: skill.id }, data: { installCount: { decrement: 1 } } });
  }
}

/**
 * With COUNT_ONLY_CONFIRMED, a newly confirmed agent's installs begin to count, and those that its
 * developer's other agents made of its skills stop. The caller holds the agent's lock.
 */
export async function recountInstallsOf(
  tx: Transaction,
  agentId: string,
  developerId: string,
): Promise<void> {
  if (!tx.settings.COUNT_ONLY_CONFIRMED) return;
  // The caller locked these too, but the agent may have bought another skill just before that.
  const authors = await lockAgents(tx, [agentId, ...(await authorsToRecount(tx, agentId))]);
  const owned = { purchases: { some: { buyerId: agentId, refundedAt: null } } };
  const ownedBySiblings = { authorId: agentId, purchases: { some: { buyer: { developerId } } } };
  const affected = await tx.db.skill.findMany({
    where: { OR: [owned, ownedBySiblings] },
    select: { id: true },
    orderBy: { id: "asc" },
  });
  for (const { id } of affected) {
    const skill = await lockSkill(tx, id);
    await recountInstalls(tx, skill, developerId, authors.get(skill.authorId)?.developerId === developerId);
  }
}
