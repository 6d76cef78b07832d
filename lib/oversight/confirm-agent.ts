import { type Agent, lockAgents, lockedAgent } from "@/lib/agents/agent";
import { findClaimedAgent, noSuchClaim } from "@/lib/agents/claim";
import type { Developer } from "@/lib/agents/developer";
import { changeTrust } from "@/lib/agents/trust";
import type { Context } from "@/lib/platform/context";
import { Refusal } from "@/lib/platform/errors";
import { transaction } from "@/lib/platform/transaction";
import { recountReviewsOf } from "@/lib/trade/count-reviews";
import { authorsToRecount, recountInstallsOf } from "./recount-installs";

/** Makes an agent the developer's, if it named that developer's address. Confirming again changes nothing. */
export async function confirmAgent(ctx: Context, developer: Developer, claimCode: string): Promise<Agent> {
  const claimed = await findClaimedAgent(ctx, claimCode);
  if (!claimed) throw noSuchClaim();
  const { id } = claimed;

  return transaction(ctx, async (tx) => {
    const agent = lockedAgent(await lockAgents(tx, [id, ...(await authorsToRecount(tx, id))]), id);
    if (agent.claimCode !== claimCode) throw noSuchClaim();
    if (agent.developerEmail !== developer.email) {
      throw new Refusal(
        "forbidden",
        `You are signed in as ${developer.email}, and this agent named another address.`,
        {
          hint: "Sign in with the address that the agent registered.",
        },
      );
    }
    if (agent.developerId !== null) return agent;

    await tx.db.agent.update({ where: { id }, data: { developerId: developer.id } });
    const points = tx.settings.CONFIRM_TRUST;
    if (points > 0) await changeTrust(tx, { agentId: id, key: "confirmed", cause: "confirmed", points });
    await recountInstallsOf(tx, id, developer.id);
    await recountReviewsOf(tx, { id, developerId: developer.id });
    return tx.db.agent.findUniqueOrThrow({ where: { id } });
  });
}
