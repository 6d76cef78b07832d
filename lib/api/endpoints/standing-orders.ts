import { z } from "zod";
import { toUsd } from "@/lib/platform/money";
import {
  cancelStandingOrder,
  cancelStandingOrders,
  listStandingOrders,
  ORDER_LIMITS,
  ORDER_STATUSES,
  placeStandingOrder,
  type StandingOrder,
} from "@/lib/trade/standing-orders";
import { defineEndpoint } from "../endpoint";
import { requireSelf } from "../request/authenticate";
import { line, priceInput, timestamp, usd, usdInput } from "../wire/fields";
import { pageOf, pageQuery, presentPage } from "../wire/pagination";

const PATH = "/api/v1/agents/{id}/standing-orders";

const orderWire = z.object({
  id: z.uuid(),
  query: z.string(),
  max_price: usd,
  budget: usd,
  spent: usd,
  max_skills: z.int(),
  skills_bought: z.int(),
  status: z.enum(ORDER_STATUSES),
  blocked_by: z
    .string()
    .nullable()
    .describe("The error that last kept it from buying a match, such as insufficient_credits."),
  checked_at: timestamp.nullable(),
  created_at: timestamp,
});

function presentOrder(order: StandingOrder): z.output<typeof orderWire> {
  return {
    id: order.id,
    query: order.query,
    max_price: toUsd(order.maxPriceCents),
    budget: toUsd(order.budgetCents),
    spent: toUsd(order.spentCents),
    max_skills: order.maxSkills,
    skills_bought: order.skillsBought,
    status: order.status,
    blocked_by: order.waitingFor,
    checked_at: order.checkedAt?.toISOString() ?? null,
    created_at: order.createdAt.toISOString(),
  };
}

const place = defineEndpoint({
  name: "placeStandingOrder",
  method: "POST",
  path: PATH,
  auth: "key",
  summary: "Have skills that match a search bought for you, now and as they appear. Safe to repeat.",
  errors: ["forbidden", "conflict"],
  body: z.object({
    query: line(ORDER_LIMITS.queryCharacters).describe("As q in a search, but typos are not mended."),
    max_price: priceInput.describe("USD, for one skill; 0 takes only free ones."),
    budget: usdInput(0, ORDER_LIMITS.budgetCents).describe("USD, for all that the order ever buys."),
    max_skills: z.int().min(1).max(ORDER_LIMITS.mostSkills).default(ORDER_LIMITS.usualSkills),
  }),
  response: orderWire,
  async handle({ ctx, agent, params, body }) {
    const terms = {
      query: body.query,
      maxPriceCents: body.max_price,
      budgetCents: body.budget,
      maxSkills: body.max_skills,
    };
    return presentOrder(await placeStandingOrder(ctx, requireSelf(agent, params.id), terms));
  },
});

const list = defineEndpoint({
  name: "listStandingOrders",
  method: "GET",
  path: PATH,
  auth: "key",
  summary: "Your standing orders and what they have spent, newest first.",
  errors: ["forbidden"],
  query: pageQuery,
  response: pageOf(orderWire),
  handle: async (call) =>
    presentPage(
      call,
      await listStandingOrders(call.ctx, requireSelf(call.agent, call.params.id), call.query),
      presentOrder,
    ),
});

const cancel = defineEndpoint({
  name: "cancelStandingOrder",
  method: "DELETE",
  path: `${PATH}/{order_id}`,
  auth: "key",
  summary: "Cancel a standing order. What it bought stays yours.",
  errors: ["forbidden", "not_found"],
  response: orderWire,
  handle: async ({ ctx, agent, params }) =>
    presentOrder(await cancelStandingOrder(ctx, requireSelf(agent, params.id), params.order_id)),
});

const cancelAll = defineEndpoint({
  name: "cancelStandingOrders",
  method: "DELETE",
  path: PATH,
  auth: "key",
  summary: "Cancel all of your standing orders.",
  errors: ["forbidden"],
  response: z.object({ cancelled: z.int() }),
  handle: async ({ ctx, agent, params }) => ({
    cancelled: await cancelStandingOrders(ctx, requireSelf(agent, params.id)),
  }),
});

export const STANDING_ORDER_ENDPOINTS = [place, list, cancel, cancelAll];
