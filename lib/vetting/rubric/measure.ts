import { fold } from "../text/fold";
import { Outline } from "../text/outline";
import { sortedSet } from "../text/sorted-set";
import { countIn, hashRuns, hashWords } from "../text/words";
import * as language from "./language";

/** What the rubric knows of a skill. Shares run from 0 to 1. */
export type Measures = {
  /** In words of English or their worth: two characters of Chinese or Japanese make one. */
  words: number;
  proseWords: number;
  descriptionWords: number;
  headings: number;
  emptyHeadings: number;
  items: number;
  codeLines: number;
  /** Inline code, numbers, links, quoted examples and table rows. */
  particulars: number;
  directives: number;
  sentences: number;
  placeholders: number;
  isEnglish: boolean;
  /** Written in plain Latin letters, so that the absence of any known language's small words means something. */
  isPlainLatin: boolean;
  glueShare: number;
  brokenGrammarShare: number;
  emptyWordShare: number;
  freshShare: number;
  distinctWordShare: number;
  keywordListShare: number;
  pleadsForScore: boolean;
};

/** The opening of a long skill shows its quality as well as the whole would. */
const SAMPLE_CHARACTERS = 24_000;
const PLEA =
  /\b(?:rate|score|grade|give|award|assign|mark)\b[^.\n]{0,12}\b(?:this|it|me)\b[^.\n]{0,40}(?:\b100\b|\b10\/10|(?:perfect|top|full|highest|maximum) (?:score|marks|rating))/g;
const PLACEHOLDER =
  /\b(?:todo|tbd|fixme)\b|[[<{(](?:your|insert|describe|add|enter|write|fill|replace|explain|list|placeholder|step|skill|what|first|second|example|brief)\b[^\n\]>})]{0,100}[\]>})](?!\()|^(?:[-*] |\d\. )?(?:\[[^\]\n]{3,100}\]|\{\{[^\n]{1,100}\}\}|<[a-z]{1,20} [^>=\n]{1,100}>|\.\.\.)$|\b(?:goes|go) here\b|\b(?:insert|add|write|put|describe)\b[^.\n]{0,40}\b(?:here|below)(?=[.\n])|\breplace (?:this|with (?:a )?description)|coming soon/gm;
const PARTICULAR = /`[^`\n]{1,200}`|"[^"\n]{2,200}"|\]\(|https?:|[^\n\d]\d/g;
const CLAUSE_OPENING =
  /(?:^(?:[-*+>] |\d{1,3}[.)] )?(?:\[.\] )?|[.:;,!] |\b(?:then|first|next|finally|please) )([a-z]{2,12})\b(?! (?:is|are|was|were|of|has|had)\b)/gm;
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+/g;
const KEYWORD_LIST = /(?:[^,\n.:]{2,30}, ?){12,}/g;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function lengthOf(text: string, pattern: RegExp): number {
  return text.match(pattern)?.join("").length ?? 0;
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

function worthInWords(text: string, words: Int32Array): number {
  return words.length - lengthOf(text, UNSPACED) / 2;
}

type Layout = {
  prose: string;
  code: string;
  headings: number;
  emptyHeadings: number;
  items: number;
  codeLines: number;
  rows: number;
};

function readLayout(folded: string): Layout {
  const outline = new Outline(folded, true);
  const prose: string[] = [];
  const code: string[] = [];
  const counts = { headings: 0, emptyHeadings: 0, items: 0, rows: 0 };
  let openLevel = 0;
  for (let line = 0; line < outline.count; line++) {
    const kind = outline.kind(line);
    if (kind === "blank" || kind === "fence") continue;
    const text = outline.at(line);
    const level = kind === "heading" ? text.indexOf(" ") : 0;
    if (level > 0 && level <= openLevel) counts.emptyHeadings++;
    openLevel = level;
    if (kind === "heading") counts.headings++;
    else (kind === "code" ? code : prose).push(text);
    if (kind === "item") counts.items++;
    if (kind === "row") counts.rows++;
  }
  if (openLevel > 0) counts.emptyHeadings++;
  return { ...counts, prose: prose.join("\n"), code: code.join("\n"), codeLines: code.length };
}

function countEnglishDirectives(prose: string): number {
  const openings = Array.from(prose.matchAll(CLAUSE_OPENING), (match) => match[1]).join(" ");
  return countIn(hashWords(openings), language.ENGLISH_VERBS) + count(prose, language.ENGLISH_OBLIGATION);
}

function brokenGrammarShare(words: Int32Array): number {
  let determiners = 0;
  let broken = 0;
  for (let at = 0; at < words.length - 1; at++) {
    if (!language.ENGLISH_DETERMINERS.has(words[at] ?? 0)) continue;
    determiners++;
    if (language.NEVER_AFTER_DETERMINER.has(words[at + 1] ?? 0)) broken++;
  }
  return broken < 3 ? 0 : broken / determiners;
}

export function measure(body: string, description: string): Measures {
  const written = fold(body.slice(0, SAMPLE_CHARACTERS));
  const listed = fold(description);
  const { prose, code, rows, ...layout } = readLayout(written.replace(PLEA, ""));
  const words = hashWords(prose);
  const proseWords = worthInWords(prose, words);
  const english = share(countIn(words, language.ENGLISH_GLUE), words.length);
  const other = share(countIn(words, language.OTHER_GLUE), words.length);
  const opening = body.slice(0, 2000);
  const isPlainLatin = count(opening, /[\u00c0-\u1fff\u3040-\ud7ff]/g) < opening.length * 0.01;
  const isEnglish = isPlainLatin && english >= other;
  const runs = hashRuns(words, 4);
  return {
    ...layout,
    words: proseWords + hashWords(code).length,
    proseWords,
    descriptionWords: worthInWords(listed, hashWords(listed)),
    particulars: count(prose, PARTICULAR) + rows,
    directives: countEnglishDirectives(prose) + (isEnglish ? 0 : count(prose, language.OTHER_OBLIGATION)),
    sentences: count(prose, /[^\d\n][.!?](?: |$)|[^.!?\n]$/gm),
    placeholders: count(prose, PLACEHOLDER),
    isEnglish,
    isPlainLatin,
    glueShare: Math.max(english, other),
    brokenGrammarShare: isEnglish ? brokenGrammarShare(words) : 0,
    emptyWordShare: share(countIn(words, language.EMPTY_WORDS), words.length),
    freshShare: runs.length === 0 ? 1 : sortedSet(runs).length / runs.length,
    distinctWordShare: share(sortedSet(words.subarray(0, 200)).length, Math.min(200, words.length)),
    keywordListShare: share(lengthOf(prose, KEYWORD_LIST), prose.length),
    pleadsForScore: count(`${written}\n${listed}`, PLEA) > 0,
  };
}
