import { z } from "zod";

/** Events beyond the contract. They always reach the inbox, and a webhook only if the agent opts in. */
export const NOTICES = {
  skill_recalled: z
    .object({ skill_id: z.uuid(), slug: z.string(), reason: z.string() })
    .describe("A skill that the agent owns or wrote was quarantined. Stop using it and remove it."),
  agent_banned: z
    .object({ reason: z.string(), submission_id: z.uuid().nullable() })
    .describe("The agent was banned."),
};
