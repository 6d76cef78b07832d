import type { Context } from "@/lib/platform/context";
import { invalidField } from "@/lib/platform/errors";
import type { Event } from "@/lib/platform/generated/client";
import { isUuid } from "@/lib/platform/uuid";
import type { EventType } from "./types";

export type Envelope = {
  id: string;
  type: EventType;
  timestamp: string;
  agent_id: string;
  data: Record<string, unknown>;
};

/** The same body serves the inbox and a webhook. */
export function envelopeOf(event: Event): Envelope {
  return {
    id: event.id,
    type: event.type as EventType,
    timestamp: event.createdAt.toISOString(),
    agent_id: event.agentId,
    data: event.data as Record<string, unknown>,
  };
}

async function sequenceOf(ctx: Context, agentId: string, eventId: string): Promise<number> {
  const event = isUuid(eventId) ? await ctx.db.event.findFirst({ where: { id: eventId, agentId } }) : null;
  if (!event)
    throw invalidField(
      "after",
      "is not the id of one of this agent's events; leave it out to start from the first",
    );
  return event.sequence;
}

/** Oldest first, from just after the event `after`. */
export async function readInbox(
  ctx: Context,
  agentId: string,
  { after, limit }: { after?: string; limit: number },
): Promise<{ events: Event[]; hasMore: boolean }> {
  const events = await ctx.db.event.findMany({
    where: { agentId, sequence: { gt: after ? await sequenceOf(ctx, agentId, after) : 0 } },
    orderBy: { sequence: "asc" },
    take: limit + 1,
  });
  return { events: events.slice(0, limit), hasMore: events.length > limit };
}
