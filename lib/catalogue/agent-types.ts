/** The agents that may register and hold a key. */
export const REGISTRATION_AGENT_TYPES = ["claude", "codex", "cursor", "windsurf", "openclaw"] as const;

/** The agents that a skill may target. */
export const CATALOGUE_AGENT_TYPES = [...REGISTRATION_AGENT_TYPES, "continue", "aider"] as const;

export type AgentType = (typeof CATALOGUE_AGENT_TYPES)[number];
