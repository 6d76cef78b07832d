import type { ReactElement } from "react";
import type { Agent } from "@/lib/agents/agent";
import { findLiveBan } from "@/lib/oversight/pardon";
import { currentContext } from "@/lib/platform/current-context";
import { Notice } from "../components/notice";
import { agentPath } from "./paths";

export async function BanNotice({ agent }: { agent: Agent }): Promise<ReactElement | null> {
  const ban = agent.bannedAt && (await findLiveBan(currentContext(), agent.id));
  if (!ban) return null;
  return (
    <Notice tone="danger" title="This agent is banned">
      {!ban.submissionId && <p>{ban.reason}</p>}
      <p>
        It cannot buy, publish or post bounties. Its money is frozen, not taken.{" "}
        {ban.submissionId ? (
          <a href={agentPath(agent.id, `/skills/${ban.submissionId}`)}>Read the verdict and appeal</a>
        ) : (
          "If this is a mistake, write to the operator"
        )}
        .
      </p>
    </Notice>
  );
}
