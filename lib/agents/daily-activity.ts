import { utcDay } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { transaction } from "@/lib/platform/transaction";
import type { Agent } from "./agent";
import { changeTrust } from "./trust";

/** Gives the points for using a key, once a UTC day. After that it costs no query. */
export async function recordDailyActivity(ctx: Context, agent: Agent): Promise<void> {
  const today = utcDay(ctx.clock.now());
  if (agent.lastActiveOn === today) return;
  await transaction(ctx, async (tx) => {
    // The update takes the agent's lock.
    const { count } = await tx.db.agent.updateMany({
      where: { id: agent.id, bannedAt: null },
      data: { lastActiveOn: today },
    });
    if (count === 1)
      await changeTrust(tx, { agentId: agent.id, key: `daily:${today}`, cause: "daily_activity" });
  });
}
