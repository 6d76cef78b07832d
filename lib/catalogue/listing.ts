import type { AgentType } from "./agent-types";
import type { Occupation } from "./occupations";

/** How a skill appears in the catalogue. A submission stores it as JSON, and publishing copies it to the skill. */
export type Listing = {
  name: string;
  description: string;
  priceCents: number;
  agentTypes: AgentType[];
  category: string;
  occupation: Occupation;
  tags: string[];
  sourceUrl: string | null;
  preview: string | null;
  licence: string | null;
};

export const LISTING_LIMITS = { tags: 20, tagCharacters: 50, categoryCharacters: 100, previewCharacters: 5000 } as const;
