import type { ReactElement } from "react";
import type { Tone } from "@/app/components/badge";
import { Findings } from "@/app/components/findings";
import { Notice } from "@/app/components/notice";
import { Section } from "@/app/components/section";
import { QualityAndCapabilities } from "@/app/components/vetting-report";
import type { Verdict, VerdictStatus } from "@/lib/vetting/verdict";

const OUTCOMES: Record<VerdictStatus, { tone: Tone; title: string }> = {
  published: { tone: "good", title: "It passes these checks" },
  pending_review: { tone: "warn", title: "It would wait for a person’s review" },
  rejected: { tone: "danger", title: "It would be rejected" },
};

export function VerdictView({ verdict }: { verdict: Verdict }): ReactElement {
  return (
    <>
      <Notice {...OUTCOMES[verdict.status]}>
        {verdict.reason ?? <a href="/guide#publish">See how to publish it</a>}
      </Notice>
      {verdict.findings.length > 0 && (
        <Section title="Findings">
          <Findings findings={verdict.findings} />
        </Section>
      )}
      <QualityAndCapabilities verdict={verdict} />
    </>
  );
}
