import type { Finding, Verdict } from "@/lib/vetting/verdict";

/** What anyone may see of a verdict. */
export type PublicReport = Pick<Verdict, "qualityScore" | "judge" | "capabilities" | "rulesVersion"> & {
  scoreParts: { name: string; score: number; max: number }[];
  findings: (Omit<Finding, "excerpt"> & { excerpt: string | null })[];
};

/** An excerpt quotes the skill, so only a free one shows it. A judge's advice may quote too, and is the author's. */
export function toPublicReport(verdict: Verdict, priceCents: number): PublicReport {
  return {
    qualityScore: verdict.qualityScore,
    judge: verdict.judge,
    rulesVersion: verdict.rulesVersion,
    capabilities: verdict.capabilities,
    scoreParts: verdict.scoreParts.map(({ name, score, max }) => ({ name, score, max })),
    findings: verdict.findings.map((finding) => ({
      ...finding,
      excerpt: priceCents === 0 ? finding.excerpt : null,
    })),
  };
}
