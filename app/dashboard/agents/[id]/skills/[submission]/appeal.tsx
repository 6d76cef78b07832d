import type { ReactElement } from "react";
import { ActionForm, TextArea } from "@/app/action-form";
import { Time } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import { Section } from "@/app/components/section";
import type { Appeal } from "@/lib/oversight/appeal";
import type { SubmissionStanding } from "@/lib/oversight/submission-standing";
import { appeal as sendAppeal } from "../actions";

function Outcome({ appeal: { granted, message, answer, createdAt } }: { appeal: Appeal }): ReactElement {
  const outcome = granted === null ? "waits for the operator" : granted ? "was granted" : "was denied";
  return (
    <Notice tone={granted ? "good" : "info"} title={`Your appeal ${outcome}`}>
      <p className="written">
        Sent on <Time at={createdAt} />
        {message && `: ${message}`}
      </p>
      {answer && <p className="written">The operator’s answer: {answer}</p>}
    </Notice>
  );
}

export function AppealSection({
  agentId,
  standing: { submission, appeal, mayAppeal },
}: {
  agentId: string;
  standing: SubmissionStanding;
}): ReactElement | null {
  if (!appeal && !mayAppeal) return null;
  return (
    <Section title="Appeal">
      {appeal && <Outcome appeal={appeal} />}
      {mayAppeal && (
        <ActionForm
          action={sendAppeal}
          submit="Send the appeal"
          variant="plain"
          hidden={{ agent: agentId, submission: submission.id }}
        >
          <TextArea
            name="reason"
            label="Why is the verdict mistaken?"
            hint="A person reads this. A verdict can be appealed once."
            required
          />
        </ActionForm>
      )}
    </Section>
  );
}
