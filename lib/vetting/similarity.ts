import { withFindings } from "./outcome";
import { THRESHOLDS, type Finding, type Overlap, type Severity, type Verdict } from "./verdict";

const MOST_OVERLAPS_REPORTED = 5;

function finding(rule: string, severity: Severity, advice: string): Finding {
  return {
    rule: `similarity/${rule}`,
    step: "similarity_check",
    severity,
    file: "SKILL.md",
    line: 1,
    excerpt: "",
    advice,
  };
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function judgeOverlap({ slug, sameAuthor, shareOfSubmission, shareOfOther }: Overlap): Finding[] {
  const other = slug === null ? "a skill that is not published" : `the skill "${slug}"`;
  if (sameAuthor) {
    if (shareOfSubmission < THRESHOLDS.ownSimilarity) return [];
    const advice = `This is a duplicate of your own work: ${percent(shareOfSubmission)} of it stands in ${other}. Publish a new version of that skill instead (POST /api/v1/skills/${slug ?? "{slug}"}/versions).`;
    return [finding("own-duplicate", "high", advice)];
  }
  if (shareOfSubmission >= THRESHOLDS.similarity) {
    const advice = `This is a duplicate: ${percent(shareOfSubmission)} of it stands in ${other}, by another author. Write your own, or submit an improvement with base_skill_slug.`;
    return [finding("duplicate", "high", advice)];
  }
  if (shareOfOther < THRESHOLDS.similarity) return [];
  const advice = `${percent(shareOfOther)} of ${other}, by another author, stands in this one, so a person will compare them. Remove the borrowed text, or submit an improvement with base_skill_slug.`;
  return [finding("contains-other", "medium", advice)];
}

/** The last step of the pipeline: what the catalogue already holds decides whether a skill is a copy. */
export function applyOverlaps(verdict: Verdict, overlaps: Overlap[]): Verdict {
  const findings = overlaps
    .toSorted((a, b) => b.shareOfSubmission - a.shareOfSubmission)
    .flatMap(judgeOverlap)
    .slice(0, MOST_OVERLAPS_REPORTED);
  return withFindings(verdict, findings);
}
