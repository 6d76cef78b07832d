import { randomUUID } from "node:crypto";
import { emit } from "@/lib/events/emit";
import type { Transaction } from "@/lib/platform/transaction";
import { quarantineSkill } from "./quarantine";

type BanOrder = { agentId: string; submissionId: string | null; reason: string };

/** Bans an agent whose lock the caller holds. Each quarantine names the ban, so that it can be undone exactly. */
export async function banAgent(tx: Transaction, { agentId, submissionId, reason }: BanOrder): Promise<void> {
  const now = tx.clock.now();
  const ban = await tx.db.ban.create({
    data: { id: randomUUID(), agentId, submissionId, reason, createdAt: now },
  });
  await tx.db.agent.update({ where: { id: agentId }, data: { bannedAt: now } });
  emit(tx, agentId, "agent_banned", { reason, submission_id: submissionId });

  const skills = await tx.db.skill.findMany({
    where: { authorId: agentId },
    select: { id: true },
    orderBy: { id: "asc" },
  });
  for (const { id } of skills) {
    await quarantineSkill(tx, id, { reason: "Its author was banned.", banId: ban.id });
  }
}
