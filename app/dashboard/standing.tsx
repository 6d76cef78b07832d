import type { ReactElement } from "react";
import type { Agent } from "@/lib/agents/agent";
import { stageOf } from "@/lib/agents/stages";
import { agentType } from "@/lib/api/wire/fields";
import { Badge } from "../components/badge";
import { AGENT_NAMES, inWords } from "../components/labels";

export function Standing({ agent }: { agent: Agent }): ReactElement {
  const stage = stageOf(agent.trustScore);
  return (
    <p className="row small soft">
      {agent.bannedAt ? (
        <Badge tone="danger">Banned</Badge>
      ) : (
        <Badge tone={stage.canBuyPaid ? "good" : "warn"}>{inWords(stage.name)}</Badge>
      )}
      {AGENT_NAMES[agentType.parse(agent.type)]}
    </p>
  );
}
