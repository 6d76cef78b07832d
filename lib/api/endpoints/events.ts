import { z } from "zod";
import { settleDueBounties } from "@/lib/bounties/settle";
import { envelopeOf, readInbox } from "@/lib/events/inbox";
import { EVENT_TYPES } from "@/lib/events/types";
import { withDeliveries } from "@/lib/events/webhooks/history";
import { apiUrl } from "@/lib/platform/links";
import { PAGE_SIZE } from "@/lib/platform/page";
import { defineEndpoint } from "../endpoint";
import { requireSelf } from "../request/authenticate";
import { deliveryWire, presentDelivery } from "../wire/delivery";
import { timestamp } from "../wire/fields";
import { WEBHOOK_ENDPOINTS } from "./webhooks";

export const eventWire = z.object({
  id: z.uuid(),
  type: z.enum(EVENT_TYPES),
  timestamp,
  agent_id: z.uuid(),
  data: z.record(z.string(), z.unknown()),
});

const inboxEventWire = eventWire.extend({
  delivery: deliveryWire.nullable().describe("Null if the event did not go by webhook."),
});

const listEvents = defineEndpoint({
  name: "listEvents",
  method: "GET",
  path: "/api/v1/agents/{id}/events",
  auth: "key",
  summary: "Your events, oldest first and with none skipped.",
  errors: ["forbidden"],
  query: z.object({
    after: z.string().trim().optional().describe("The id of the last event that you have read."),
    limit: z.int().min(1).max(PAGE_SIZE.max).default(PAGE_SIZE.max),
  }),
  response: z.object({
    data: z.array(inboxEventWire),
    has_more: z.boolean(),
    next_page_url: z.url().nullable(),
  }),
  async handle({ ctx, agent, params, query }) {
    await settleDueBounties(ctx, [agent.id]);
    const { events, hasMore } = await readInbox(ctx, requireSelf(agent, params.id), query);
    const next = apiUrl(
      ctx,
      `/agents/${agent.id}/events?after=${events.at(-1)?.id ?? ""}&limit=${query.limit}`,
    );
    const data = (await withDeliveries(ctx, events)).map((event) => ({
      ...envelopeOf(event),
      delivery: event.delivery && presentDelivery(event.delivery),
    }));
    return { data, has_more: hasMore, next_page_url: hasMore ? next : null };
  },
});

export const EVENT_ENDPOINTS = [listEvents, ...WEBHOOK_ENDPOINTS] as const;
