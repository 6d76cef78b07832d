import { z } from "zod";
import { deliverDue } from "@/lib/events/webhooks/deliver-due";
import { rotateWebhookSecret } from "@/lib/events/webhooks/secret";
import { defineEndpoint, type Endpoint } from "../endpoint";
import { requireSelf } from "../request/authenticate";
import { timestamp } from "../wire/fields";

const rotateSecret = defineEndpoint({
  name: "rotateWebhookSecret",
  method: "POST",
  path: "/api/v1/agents/{id}/rotate-webhook-secret",
  auth: "key",
  summary: "Replace your webhook secret. The old one signs beside it until previous_secret_expires_at.",
  errors: ["forbidden"],
  response: z.object({
    agent_id: z.uuid(),
    webhook_secret: z.string(),
    previous_secret_expires_at: timestamp,
  }),
  async handle({ ctx, agent, params }) {
    const { secret, previousUntil } = await rotateWebhookSecret(ctx, requireSelf(agent, params.id));
    return {
      agent_id: agent.id,
      webhook_secret: secret,
      previous_secret_expires_at: previousUntil.toISOString(),
    };
  },
});

function runDeliveries(name: string, method: "GET" | "POST"): Endpoint {
  return defineEndpoint({
    name,
    method,
    path: "/api/cron/deliveries",
    auth: "cron",
    summary: "Attempt the webhook deliveries that are due.",
    response: z.object({
      delivered: z.int(),
      failed: z.int().describe("Attempts of this run that were not accepted."),
      pending: z.int().describe("Deliveries that still wait, due or not."),
    }),
    handle: ({ ctx }) => deliverDue(ctx),
  });
}

export const WEBHOOK_ENDPOINTS = [
  rotateSecret,
  runDeliveries("runDeliveriesOnSchedule", "GET"),
  runDeliveries("runDeliveries", "POST"),
];
