import { findingLines } from "./format";
import type { Answer } from "./http/routes";
import type { Report } from "./report";
import { type Line, styled } from "./terminal";

export type Verdict = Omit<Answer<"POST /api/v1/skills/validate">, "status"> & { status: string };

/** A verdict as its author needs it: the reason, the findings and, short of a pass, what would raise the score. */
export function verdictReport(label: string, headline: string, verdict: Verdict): Report {
  const reason = verdict.rejection_reason ?? verdict.review_reason;
  const isRejected = verdict.status === "rejected";
  const advice = reason === undefined ? [] : verdict.score_parts.filter((part) => part.advice !== null);
  const lines: Line[] = [
    [
      styled(isRejected ? "red" : reason ? "yellow" : "green", `${label}:`),
      ` ${headline} (quality ${verdict.quality_score}/100)`,
    ],
    ...(reason ? [`  ${reason}`] : []),
    ...findingLines(verdict.findings.filter(({ severity }) => severity !== "info")),
    ...advice.map(({ name, score, max, advice: text }) => `  ${name} ${score}/${max}: ${text ?? ""}`),
  ];
  return { data: verdict, lines, failed: isRejected ? "rejected" : undefined };
}
