import type { EventType } from "@/lib/events/types";
import { addMs, DAY_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { Prisma } from "@/lib/platform/database";
import type { Bounty } from "@/lib/platform/generated/client";
import { toUsd } from "@/lib/platform/money";

const { sql } = Prisma;

/** SQL: whether the agent had advice under this key. */
export function wasTold(agentId: Prisma.Sql, onceKey: Prisma.Sql): Prisma.Sql {
  return sql`EXISTS (SELECT FROM events WHERE events.agent_id = ${agentId} AND once_key = ${onceKey})`;
}

/** SQL: how much advice of this type the agent had in the last 24 hours. */
export function toldInLastDay(ctx: Context, agentId: Prisma.Sql, type: EventType): Prisma.Sql {
  return sql`(SELECT count(*) FROM events WHERE events.agent_id = ${agentId} AND once_key IS NOT NULL
    AND events.type = ${type} AND events.created_at > ${addMs(ctx.clock.now(), -DAY_MS)})`;
}

export function invitationKey(bountyId: string): string {
  return `invitation:${bountyId}`;
}

export function describeBounty({ id, title, rewardCents, deadline }: Bounty): {
  bounty_id: string;
  title: string;
  bounty_credits: number;
  deadline: string;
} {
  return { bounty_id: id, title, bounty_credits: toUsd(rewardCents), deadline: deadline.toISOString() };
}

/** Leaves out bounties whose poster is banned, as nobody can claim them. */
export async function onlyClaimable(ctx: Context, bounties: Bounty[]): Promise<Bounty[]> {
  const where = { id: { in: bounties.flatMap(({ posterId }) => posterId ?? []) }, bannedAt: { not: null } };
  const banned = await ctx.db.agent.findMany({ where, select: { id: true } });
  return bounties.filter(({ posterId }) => !banned.some(({ id }) => id === posterId));
}
