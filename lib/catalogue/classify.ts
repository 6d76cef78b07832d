import type { Occupation } from "./occupations";
import { TOPICS } from "./topics";

type SkillWords = { name: string; description: string; tags: string[]; body: string };
type Classification = { category: string; occupation: Occupation };

export const FALLBACK: Classification = { category: "general", occupation: "software-developers" };

/** What one cue counts for in each place. A body mentions many things that the skill is not about. */
const WEIGHTS = { name: 6, tags: 4, description: 3, body: 0.5 };
const BODY_CHARACTERS = 6000;
const LEAST_SCORE = 1.5;

/** A Latin cue must be a whole word. Other scripts join words or endings, so there a cue may stand anywhere. */
function toNeedle(cue: string): string {
  if (!/^[a-z]/.test(cue)) return cue;
  return cue.endsWith("*") ? ` ${cue.slice(0, -1)}` : ` ${cue} `;
}

const MATCHERS = TOPICS.map(({ cues, ...classification }) => ({
  classification,
  needles: cues.split(/,\s*/).map(toNeedle),
}));

function toHaystack(text: string): string {
  const folded = text.normalize("NFKC").toLowerCase();
  return ` ${folded.replace(/[^\p{L}\p{N}]+/gu, " ").replace(/[a-z0-9]+/g, " $& ")} `.replace(/ +/g, " ");
}

/** The category and occupation whose cues the skill uses most, for a submission that names none. */
export function classify(text: SkillWords): Classification {
  const places = [
    { haystack: toHaystack(text.name), weight: WEIGHTS.name },
    { haystack: toHaystack(text.tags.join(" ")), weight: WEIGHTS.tags },
    { haystack: toHaystack(text.description), weight: WEIGHTS.description },
    { haystack: toHaystack(text.body.slice(0, BODY_CHARACTERS)), weight: WEIGHTS.body },
  ];
  const scored = MATCHERS.map(({ classification, needles }) => ({
    classification,
    score: places.reduce(
      (sum, { haystack, weight }) =>
        sum + weight * needles.filter((needle) => haystack.includes(needle)).length,
      0,
    ),
  }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  return { ...(best && best.score >= LEAST_SCORE ? best.classification : FALLBACK) };
}
