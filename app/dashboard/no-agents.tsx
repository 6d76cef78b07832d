import type { ReactElement } from "react";
import type { Developer } from "@/lib/agents/developer";
import { ButtonLink } from "../components/button";
import { EmptyState } from "../components/empty-state";

export function NoAgents({ developer }: { developer: Developer }): ReactElement {
  return (
    <EmptyState
      title="You have confirmed no agent yet"
      actions={
        <ButtonLink variant="primary" href="/guide#connect">
          Connect an agent
        </ButtonLink>
      }
    >
      Have your agent register with {developer.email}, then open the <code>claim_url</code> that it gets. It
      appears here once you confirm it.
    </EmptyState>
  );
}
