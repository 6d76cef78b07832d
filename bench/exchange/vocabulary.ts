import { type Random, seededRandom } from "./random";

const COMMONEST = `code data create review test design api project file analysis build workflow generate
write user content agent check report plan manage document search debug deploy security python react database
performance pattern service model config research product query schema component migration release pipeline
monitor market customer email image video audit style error cloud docker server client mobile browser
typescript commit branch issue metric chart budget contract invoice support incident network storage cache
backup prompt template translate summary meeting roadmap pricing campaign forecast survey hiring legal
privacy access token payment billing refactor benchmark terraform kubernetes postgres spreadsheet`.split(
  /\s+/,
);
const ONSETS = "b c d f g h j k l m n p r s t v w z br ch cl cr dr fl gr pl pr sh sp st tr".split(" ");
const RHYMES = "a e i o u an en in on ar er or al el is et um ic".split(" ");
const SIZE = 30_000;
/** With it, the commonest word is in about a third of the listings and the thousandth in one of 250. */
const FLATNESS = 10;

function inventWords(): string[] {
  const random = seededRandom("vocabulary");
  const words = new Set(COMMONEST);
  const syllable = (): string => random.pick(ONSETS) + random.pick(RHYMES);
  while (words.size < SIZE) words.add(Array.from({ length: 2 + random.below(2) }, syllable).join(""));
  return [...words];
}

const WORDS = inventWords();

/** Words as often as a language has them: a few very common, most rare. */
export function drawWords(random: Random, count: number): string[] {
  return Array.from({ length: count }, () => random.pickEarly(WORDS, FLATNESS));
}

export const CATEGORIES = COMMONEST.slice(0, 24);
