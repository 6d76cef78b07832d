import type { Context } from "@/lib/platform/context";
import type { Delivery, DeliveryAttempt, Event } from "@/lib/platform/generated/client";
import type { Page, PageRequest } from "@/lib/platform/page";

const ATTEMPTS_SHOWN = 20;

/** `attempts` are the latest, newest first. */
export type DeliveryHistory = Delivery & { attempts: DeliveryAttempt[] };
/** `delivery` is null for an event that was never queued for the webhook. */
export type TrackedEvent = Event & { delivery: DeliveryHistory | null };

export async function withDeliveries(ctx: Context, events: Event[]): Promise<TrackedEvent[]> {
  const deliveries = await ctx.db.delivery.findMany({
    where: { eventId: { in: events.map(({ id }) => id) } },
    include: { attempts: { orderBy: { id: "desc" }, take: ATTEMPTS_SHOWN } },
  });
  const byEvent = new Map(deliveries.map((delivery) => [delivery.eventId, delivery]));
  return events.map((event) => ({ ...event, delivery: byEvent.get(event.id) ?? null }));
}

/** Newest first, as a person reads them. */
export async function listRecentEvents(
  ctx: Context,
  agentId: string,
  page: PageRequest,
): Promise<Page<TrackedEvent>> {
  const events = await ctx.db.event.findMany({
    where: { agentId },
    orderBy: { sequence: "desc" },
    take: page.limit,
    skip: page.offset,
  });
  return {
    items: await withDeliveries(ctx, events),
    total: await ctx.db.event.count({ where: { agentId } }),
  };
}
