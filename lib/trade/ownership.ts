import { randomUUID } from "node:crypto";
import type { Agent } from "@/lib/agents/agent";
import { INSTALL_MILESTONE } from "@/lib/agents/stages";
import { changeTrust } from "@/lib/agents/trust";
import type { Skill } from "@/lib/catalogue/find-skill";
import type { Context } from "@/lib/platform/context";
import type { Purchase } from "@/lib/platform/generated/client";
import type { Transaction } from "@/lib/platform/transaction";

export type { Purchase };

export function findOwnership(ctx: Context, buyerId: string, skillId: string): Promise<Purchase | null> {
  return ctx.db.purchase.findFirst({ where: { buyerId, skillId, refundedAt: null } });
}

/** `author` is null for the house. */
type NewOwnership = { buyer: Agent; author: Agent | null; skill: Skill; priceCents: number; version: number };

async function countsAsInstall(tx: Transaction, { buyer, author, skill }: NewOwnership): Promise<boolean> {
  if (buyer.id === skill.authorId) return false;
  if (!tx.settings.COUNT_ONLY_CONFIRMED) return true;
  const { developerId } = buyer;
  if (developerId === null || developerId === author?.developerId) return false;
  const where = { skillId: skill.id, counted: true, refundedAt: null, buyer: { developerId } };
  return (await tx.db.purchase.count({ where })) === 0;
}

/** Counts one more install. The caller holds the locks of the author and the skill. */
export async function countInstall(tx: Transaction, skill: Pick<Skill, "id" | "slug" | "authorId">): Promise<void> {
  const { installCount } = await tx.db.skill.update({
    where: { id: skill.id },
    data: { installCount: { increment: 1 } },
    select: { installCount: true },
  });
  if (installCount === INSTALL_MILESTONE) {
    await changeTrust(tx, { agentId: skill.authorId, key: `installs:${skill.id}`, cause: "install_milestone", note: skill.slug });
  }
}

/** Makes the buyer an owner, and moves no money. The caller holds the locks of both agents and the skill. */
export async function grantOwnership(tx: Transaction, ownership: NewOwnership): Promise<Purchase> {
  const { buyer, skill, priceCents, version } = ownership;
  const purchase = await tx.db.purchase.create({
    data: {
      id: randomUUID(),
      buyerId: buyer.id,
      skillId: skill.id,
      priceCents,
      deliveredVersion: version,
      counted: await countsAsInstall(tx, ownership),
      createdAt: tx.clock.now(),
    },
  });
  if (purchase.counted) await countInstall(tx, skill);
  return purchase;
}
