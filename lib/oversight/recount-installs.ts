import { lockAgents } from "@/lib/agents/agent";
import { lockSkill } from "@/lib/catalogue/find-skill";
import type { Transaction } from "@/lib/platform/transaction";
import { recountInstalls } from "@/lib/trade/count-installs";

/** The authors whose trust may change when this agent's installs and reviews are counted anew. */
export async function authorsToRecount(tx: Transaction, agentId: string): Promise<string[]> {
  const where = { purchases: { some: { buyerId: agentId, refundedAt: null } } };
  const skills = await tx.db.skill.findMany({ where, select: { authorId: true }, distinct: "authorId" });
  return skills.map(({ authorId }) => authorId);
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
