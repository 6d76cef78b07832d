import type { AgentType } from "@/lib/catalogue/agent-types";
import { price } from "../format";
import type { Report } from "../report";
import type { Listing } from "./find-listing";
import type { Run } from "./run";

export type ListingChanges = { price?: number; agent_types?: AgentType[] };

/** What `--price` and `--agent` do to a listing. Over a tree they are meant for its new skills, and do nothing. */
export function changesTo(listing: Listing, { options, isTree }: Run): ListingChanges | null {
  const changes = {
    price: options.price === listing.price ? undefined : options.price,
    agent_types: options.agent,
  };
  return isTree || (changes.price === undefined && !changes.agent_types) ? null : changes;
}

export function withChanges(report: Report, listing: Listing, changes: ListingChanges): Report {
  const from = listing.price === undefined ? "" : ` from ${price(listing.price)}`;
  const lines = [
    ...(changes.price === undefined ? [] : [`  price${from} to ${price(changes.price)}`]),
    ...(changes.agent_types ? [`  for ${changes.agent_types.join(", ")}`] : []),
  ];
  return {
    ...report,
    data: { ...report.data, listing_changes: changes },
    lines: [...report.lines, ...lines],
  };
}
