import { randomUUID } from "node:crypto";
import type { Agent } from "@/lib/agents/agent";
import { INSTALL_MILESTONE } from "@/lib/agents/stages";
import { changeTrust } from "@/lib/agents/trust";
import type { Skill } from "@/lib/catalogue/find-skill";
import type { Context } from "@/lib/platform/context";
import { prepared } from "@/lib/platform/database/prepared";
import type { Purchase } from "@/lib/platform/generated/client";
import type { Transaction } from "@/lib/platform/transaction";

export type { Purchase };

export async function findOwnership(
  ctx: Context,
  buyerId: string,
  skillId: string,
): Promise<Purchase | null> {
  const [purchase] = await ctx.db.$queryRaw<Purchase[]>(prepared`
    SELECT id, buyer_id AS "buyerId", skill_id AS "skillId", price_cents AS "priceCents",
      delivered_version AS "deliveredVersion", counted, created_at AS "createdAt", refunded_at AS "refundedAt"
    FROM purchases WHERE buyer_id = ${buyerId}::uuid AND skill_id = ${skillId}::uuid AND refunded_at IS NULL`);
  return purchase ?? null;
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
export async function countInstall(
  tx: Transaction,
  skill: Pick<Skill, "id" | "slug" | "authorId">,
): Promise<void> {
  const [{ installCount }] = await tx.db.$queryRaw<[{ installCount: number }]>(prepared`
    UPDATE skills SET install_count = install_count + 1 WHERE id = ${skill.id}::uuid
    RETURNING install_count AS "installCount"`);
  if (installCount === INSTALL_MILESTONE) {
    await changeTrust(tx, {
      agentId: skill.authorId,
      key: `installs:${skill.id}`,
      cause: "install_milestone",
      note: skill.slug,
    });
  }
}

/** Makes the buyer an owner, and moves no money. The caller holds the locks of both agents and the skill. */
export async function grantOwnership(tx: Transaction, ownership: NewOwnership): Promise<Purchase> {
  const { buyer, skill, priceCents, version } = ownership;
  const purchase: Purchase = {
    id: randomUUID(),
    buyerId: buyer.id,
    skillId: skill.id,
    priceCents,
    deliveredVersion: version,
    counted: await countsAsInstall(tx, ownership),
    createdAt: tx.clock.now(),
    refundedAt: null,
  };
  await tx.db.$executeRaw(prepared`
    INSERT INTO purchases (id, buyer_id, skill_id, price_cents, delivered_version, counted, created_at)
    VALUES (${purchase.id}, ${buyer.id}, ${skill.id}, ${priceCents}, ${version}, ${purchase.counted}, ${purchase.createdAt})`);
  if (purchase.counted) await countInstall(tx, skill);
  return purchase;
}
