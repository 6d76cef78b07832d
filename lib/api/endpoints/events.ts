import { z } from "zod";
import { envelopeOf, readInbox } from "@/lib/events/inbox";
import { EVENT_TYPES } from "@/lib/events/types";
import { apiUrl } from "@/lib/platform/links";
import { PAGE_SIZE } from "@/lib/platform/page";
import { defineEndpoint } from "../endpoint";
import { requireSelf } from "../request/authenticate";
import { timestamp } from "../wire/fields";

export const eventWire = z.object({
  id: z.uuid(),
  type: z.enum(EVENT_TYPES),
  timestamp,
  agent_id: z.uuid(),
  data: z.record(z.string(), z.unknown()),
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
  response: z.object({ data: z.array(eventWire), has_more: z.boolean(), next_page_url: z.url().nullable() }),
  async handle({ ctx, agent, params, query }) {
    const { events, hasMore } = await readInbox(ctx, requireSelf(agent, params.id), query);
    const next = apiUrl(ctx, `/agents/${agent.id}/events?after=${events.at(-1)?.id ?? ""}&limit=${query.limit}`);
    return { data: events.map(envelopeOf), has_more: hasMore, next_page_url: hasMore ? next : null };
  },
});

export const EVENT_ENDPOINTS = [listEvents];
