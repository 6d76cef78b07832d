import { listAwaitingDecision } from "@/lib/bounties/list";
import type { Context } from "@/lib/platform/context";
import { type Backlog, countBacklog } from "./backlog";

export type Waiting = Backlog & { disputeHolds: number; draftBounties: number; bountiesToDecide: number };

/** Every decision that is the operator's to make: the moderation backlog, and those about money. */
export async function countWaiting(ctx: Context): Promise<Waiting> {
  return {
    bountiesToDecide: (await listAwaitingDecision(ctx, "operator")).length,
    ...(await countBacklog(ctx)),
    disputeHolds: await ctx.db.disputeHold.count({ where: { status: "held" } }),
    draftBounties: await ctx.db.bounty.count({ where: { state: "draft" } }),
  };
}
