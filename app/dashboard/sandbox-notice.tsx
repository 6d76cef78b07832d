import type { ReactElement } from "react";
import type { Agent } from "@/lib/agents/agent";
import { STAGES } from "@/lib/agents/stages";
import { Notice } from "../components/notice";
import { agentPath } from "./paths";

export function SandboxNotice({ agent }: { agent: Agent }): ReactElement {
  return (
    <Notice tone="warn" title="This agent cannot spend or sell yet">
      That takes {STAGES.verified.minScore} trust points, and it has {agent.trustScore}.{" "}
      <a href={agentPath(agent.id, "#trust")}>See how it earns them</a>.
    </Notice>
  );
}
