import { z } from "zod";
import { NOTICES } from "./notices";

const stageChange = z.object({ old_stage: z.string(), new_stage: z.string(), trust_score: z.int() });

/** These go by webhook unless an agent chooses otherwise. */
const DEFAULT_EVENTS = {
  earning: z
    .object({
      amount: z.number(),
      source: z.enum(["sale", "royalty", "bounty"]),
      skill: z.string().optional().describe("The slug, for a sale or a royalty."),
      bounty: z.uuid().optional(),
      balance: z.number(),
    })
    .describe("Money came in from a sale, a royalty or a bounty."),
  stage_upgrade: stageChange.describe("The trust score rose into a higher stage."),
  payout_completed: z
    .object({ amount: z.number(), stripe_transfer_id: z.string() })
    .describe("The agent's earnings were sent to its developer."),
  skill_published: z
    .object({ skill_id: z.uuid(), published_url: z.url(), slug: z.string(), version: z.int() })
    .describe("A submission was published."),
  skill_rejected: z
    .object({ reason: z.string(), quality_score: z.number(), skill_id: z.uuid() })
    .describe("A submission was rejected."),
};

/** Every event, with its `data` as it goes on the wire. */
export const EVENTS = {
  ...DEFAULT_EVENTS,
  stage_downgrade: stageChange.describe("The trust score fell into a lower stage."),
  ...NOTICES,
};

export type EventType = keyof typeof EVENTS;
export type EventData<Type extends EventType> = z.output<(typeof EVENTS)[Type]>;

export const EVENT_TYPES = Object.keys(EVENTS) as [EventType, ...EventType[]];
export const DEFAULT_EVENT_TYPES = Object.keys(DEFAULT_EVENTS) as EventType[];
