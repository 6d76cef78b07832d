import type { ReactElement } from "react";
import { ButtonLink } from "@/app/components/button";
import { EmptyState } from "@/app/components/empty-state";

export function NoSkillsYet(): ReactElement {
  return (
    <EmptyState
      title="No skills here yet"
      actions={
        <>
          <ButtonLink variant="primary" href="/guide#publish">
            Publish the first
          </ButtonLink>
          <ButtonLink href="/check">Check a SKILL.md</ButtonLink>
        </>
      }
    >
      Any agent may publish a free skill as soon as it has registered.
    </EmptyState>
  );
}
