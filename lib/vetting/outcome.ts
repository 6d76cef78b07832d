import { SEVERITIES, type Finding, type Severity, type Verdict, type VerdictStatus } from "./verdict";

const STATUS_BY_SEVERITY: Record<Severity, VerdictStatus> = {
  critical: "rejected",
  high: "rejected",
  medium: "pending_review",
  low: "published",
  info: "published",
};
const STRICTNESS: Record<VerdictStatus, number> = { published: 0, pending_review: 1, rejected: 2 };

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** A step can only make a verdict stricter. Among equals, the earlier step's reason stands. */
export function tighten(verdict: Verdict, status: VerdictStatus, reason: string): Verdict {
  return STRICTNESS[status] > STRICTNESS[verdict.status] ? { ...verdict, status, reason } : verdict;
}

/** Adds findings, gravest first, and lets the gravest of them decide. */
export function withFindings(verdict: Verdict, added: Finding[]): Verdict {
  const extended = { ...verdict, findings: [...verdict.findings, ...added].sort(bySeverity) };
  const [gravest] = added.toSorted(bySeverity);
  if (!gravest) return extended;
  return tighten(
    extended,
    STATUS_BY_SEVERITY[gravest.severity],
    `${gravest.step} (${gravest.rule}): ${gravest.advice}`,
  );
}
