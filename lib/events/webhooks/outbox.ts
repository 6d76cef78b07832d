import { randomUUID } from "node:crypto";
import { addMs } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import type { Event } from "@/lib/platform/generated/client";
import { LEASE_MS } from "./schedule";

/** The right to attempt an event. Only the latest lease may change its delivery. */
export type Lease = { id: string; event: Event };

/** Agents with a delivery that is due, longest waiting first. */
export async function findDueAgents(ctx: Context, except: string[], limit: number): Promise<string[]> {
  const rows = await ctx.db.$queryRaw<{ id: string }[]>`
    SELECT agent_id AS id FROM deliveries
    WHERE status = 'pending' AND due_at <= ${ctx.clock.now()} AND agent_id <> ALL (${except}::uuid[])
    GROUP BY agent_id ORDER BY min(due_at) LIMIT ${limit}`;
  return rows.map(({ id }) => id);
}

export async function leaseDue(ctx: Context, agentId: string, limit: number): Promise<Lease[]> {
  const [id, now] = [randomUUID(), ctx.clock.now()];
  const events = await ctx.db.$queryRaw<Event[]>`
    WITH due AS MATERIALIZED (
      SELECT event_id FROM deliveries WHERE agent_id = ${agentId}::uuid AND status = 'pending' AND due_at <= ${now}
      ORDER BY due_at LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED
    ), leased AS (
      UPDATE deliveries SET lease_id = ${id}::uuid, due_at = ${addMs(now, LEASE_MS)}
      FROM due WHERE deliveries.event_id = due.event_id RETURNING deliveries.event_id
    )
    SELECT id, agent_id AS "agentId", sequence, type, data, once_key AS "onceKey", created_at AS "createdAt"
    FROM events JOIN leased ON event_id = id ORDER BY sequence`;
  return events.map((event) => ({ id, event }));
}

/** Gives up one lease, or all, without counting a failure. */
export async function releaseLeases(ctx: Context, lease?: Lease): Promise<void> {
  await ctx.db.delivery.updateMany({
    where: { status: "pending", eventId: lease?.event.id, leaseId: lease?.id ?? { not: null } },
    data: { leaseId: null, dueAt: ctx.clock.now() },
  });
}
