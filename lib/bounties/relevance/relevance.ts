import { withFindings } from "@/lib/vetting/outcome";
import { readSkillMd } from "@/lib/vetting/skill-md";
import type { Verdict } from "@/lib/vetting/verdict";
import { languageOf } from "./language";
import { isReadInPairs, termsOf } from "./terms";

type Request = { title: string; description: string };

/** `unclear` is left to a person or the poster: it is neither rejected nor paid unseen. */
export type Relevance = { ruling: "relevant" | "unclear" | "off_topic"; score: number };

const LEAST_SCORE = { relevant: 0.3, unclear: 0.15 };
const TITLE_WEIGHT = 0.5;
const READ_CHARACTERS = 60_000;
/** This many terms in the bounty's own order are a quotation. */
const QUOTED_TERMS = { words: 4, pairs: 9 };
/**
 * A term counts in full once it is used in two passages, or in a long text in one passage of fifty. A short text
 * says each thing once, and that is enough.
 */
const FULL_USE = { passages: 2, share: 0.02, shortTextPassages: 15 };
/** With fewer terms than this, honest work may well use none of the bounty's words. */
const LEAST_TERMS_TO_REJECT = 4;

function runsOf(terms: string[], length: number): string[] {
  return terms.slice(length - 1).map((_, at) => terms.slice(at, at + length).join(" "));
}

/** The terms of each distinct line and sentence, less whatever only repeats the bounty. */
function readPassages(
  body: string,
  title: string[],
  description: string[],
  quotedTerms: number,
): Set<string>[] {
  const quotations = new Set([title, description].flatMap((terms) => runsOf(terms, quotedTerms)));
  const asked = new Set([...title, ...description]);
  const passages = new Set(body.replace(/<!--[^]*?(?:-->|$)/g, "").split(/\n|(?<=[.!?])\s|[。！？]/));
  return [...passages]
    .map(termsOf)
    .filter((terms) => terms.some((term) => !asked.has(term)))
    .map((terms) => {
      const isQuote = runsOf(terms, quotedTerms).map((run) => quotations.has(run));
      return new Set(
        terms.filter((_, at) => !isQuote.slice(Math.max(0, at - quotedTerms + 1), at + 1).includes(true)),
      );
    });
}

/** How fully the passages use these terms, from 0 to 1. A passing mention counts for little. */
function coverage(terms: string[], passages: Set<string>[]): number {
  const distinct = [...new Set(terms)];
  const usual = Math.min(FULL_USE.passages, passages.length / FULL_USE.shortTextPassages);
  const full = Math.max(1, usual, passages.length * FULL_USE.share);
  const use = (term: string): number =>
    Math.min(1, passages.filter((passage) => passage.has(term)).length / full) ** 2;
  return distinct.reduce((sum, term) => sum + use(term), 0) / Math.max(1, distinct.length);
}

/**
 * Whether the instructions themselves deal with what the bounty asks for. The skill's name, description and frontmatter
 * are not read, since they cost nothing to copy. It compares words, so it cannot tell whether the work is any good.
 */
export function judgeRelevance(request: Request, skillMd: string): Relevance {
  const body = readSkillMd(skillMd).body.slice(0, READ_CHARACTERS);
  const [title, description] = [termsOf(request.title), termsOf(request.description)];
  const passages = readPassages(
    body,
    title,
    description,
    QUOTED_TERMS[isReadInPairs(request.title + request.description) ? "pairs" : "words"],
  );
  const titleWeight = description.length === 0 ? 1 : title.length === 0 ? 0 : TITLE_WEIGHT;
  const score = titleWeight * coverage(title, passages) + (1 - titleWeight) * coverage(description, passages);
  if (score >= LEAST_SCORE.relevant) return { ruling: "relevant", score };

  const canCompare =
    new Set([...title, ...description]).size >= LEAST_TERMS_TO_REJECT &&
    languageOf(`${request.title}\n${request.description}`) === languageOf(body);
  return { ruling: score < LEAST_SCORE.unclear && canCompare ? "off_topic" : "unclear", score };
}

const OFF_TOPIC_RULE = "relevance/off-topic";
const ADVICE = {
  off_topic:
    "The skill's instructions are not relevant to what the bounty asks for; its name, its description and text copied from the bounty do not count. Write the steps for the bounty's task, in its terms.",
  unclear:
    "The skill's words alone do not show that it answers the bounty, so it is not awarded until someone has read it.",
};

export function withRelevance(verdict: Verdict, { ruling }: Relevance): Verdict {
  if (ruling === "relevant" || verdict.offence !== null) return verdict;
  const [rule, severity] =
    ruling === "off_topic" ? ([OFF_TOPIC_RULE, "high"] as const) : (["relevance/unclear", "low"] as const);
  return withFindings(verdict, [
    {
      rule,
      step: "llm_quality_score",
      severity,
      file: "SKILL.md",
      line: 1,
      excerpt: "",
      advice: ADVICE[ruling],
    },
  ]);
}

export function wasFoundOffTopic({ findings }: Verdict): boolean {
  return findings.some(({ rule }) => rule === OFF_TOPIC_RULE);
}
