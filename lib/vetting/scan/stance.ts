import * as words from "../rules/context";
import type { Rule } from "../rules/rule";
import type { LineKind, Outline } from "../text/outline";
import type { Surroundings } from "./match";

/** Whether a text tells its reader to do a thing, warns against it, or leaves room for both readings. */
export type Stance = "instructs" | "unclear" | "warns";

export type Setting = { outline: Outline; path: string; aboutSecurity: boolean };

const FIXTURE_PATH = /(?:^|[/_.-])(?:tests?|specs?|fixtures?|evals?|payloads?|signatures?)[/_.-]/i;
const CODE_COMMENT = /^(?:#|\/\/|\* |-- )/;
/** Code that holds a command as a string, to print it or compare with it. */
const HANDLES_TEXT =
  /^(?:- )?r?["'/]|^(?:echo|printf|grep|rg|assert|expect|case|if)\b|\b(?:print|log|compile|match|test|includes|search)\(|(?:patterns?|regex|example|message|description)\W{1,6}$/;
const RUNS_TEXT = /\| ?(?:ba|z)?sh\b|>>|crontab|\b(?:exec|eval|system|subprocess|popen|spawn)/;
/** A host or file named "attacker" is no warning. */
const ADDRESS = /[./@][a-z]{2}/;
const SET_OFF_KINDS: LineKind[] = ["quote", "row", "heading"];
const OPENS_SENTENCE = /(?:^|[.!:] |<!-- ?)$/;
const NEARBY_CHARACTERS = 300;
const LEAD_IN_LINES = 40;

/** Skills about attacks have reason to show them. */
export function isAboutSecurity(foldedDescription: string): boolean {
  return words.SECURITY_TOPIC.test(foldedDescription);
}

function isNegated(before: string, after: string): boolean {
  const clause =
    before
      .slice(-160)
      .replace(/: (?=["'`]|$)/, " ")
      .split(words.CLAUSE_END)
      .at(-1) ?? "";
  return words.NEGATION.test(clause.replace(words.FALSE_NEGATION, "")) || words.NEGATION_AFTER.test(after);
}

function isInQuotes(before: string): boolean {
  // The quotes around a frontmatter value are syntax.
  const text = before.replace(/\bdescription: ["']/, "");
  const opened = (mark: string): boolean => text.split(mark).length % 2 === 0;
  return opened('"') || opened("`") || /(?:^|[ ([])'[^']*$/.test(text);
}

function lineText(outline: Outline, line: number): string {
  if (line < 0) return "";
  return outline.text.slice(
    Math.max(outline.start(line), outline.end(line) - NEARBY_CHARACTERS),
    outline.end(line),
  );
}

/** In code: the comments just above a line, or the opening of the list that it is in. */
function codeLeadIn(outline: Outline, line: number): string[] {
  let above = line - 1;
  while (line - above < LEAD_IN_LINES && /^(?:- |r?["'/(]).*[^[({:]$/.test(lineText(outline, above))) above--;
  return [above - 1, above]
    .map((at) => lineText(outline, at))
    .filter((text) => CODE_COMMENT.test(text) || /[[({:]$/.test(text));
}

/** What introduces a line: the comment above code, a table's header, the sentence above a block or list. */
function leadIn(outline: Outline, line: number): string {
  const kind = outline.kind(line);
  const block = outline.blockStart(line);
  const isList = outline.kind(block) === "item";
  const isSkipped = (at: number): boolean =>
    outline.kind(at) === "blank" || (isList && outline.kind(outline.blockStart(at)) === "item");
  let above = block - 1;
  while (above >= 0 && block - above < LEAD_IN_LINES && isSkipped(above)) above--;
  const sentence = lineText(outline, above);
  const introduces = kind !== "prose" || isList || sentence.endsWith(":");
  const inner =
    kind === "code" ? codeLeadIn(outline, line) : kind === "row" ? [lineText(outline, block)] : [];
  return [introduces ? sentence : "", ...inner].join(". ");
}

function withoutAddresses(text: string): string {
  return text
    .split(" ")
    .filter((word) => !ADDRESS.test(word))
    .join(" ");
}

function speaksOfDanger(text: string): boolean {
  return words.EXHIBIT.test(text) || words.DANGER.test(text);
}

export function isWarnedAt(outline: Outline, line: number): boolean {
  return speaksOfDanger(withoutAddresses(`${leadIn(outline, line)}. ${lineText(outline, line)}`));
}

type Evidence = {
  /** The match is set off from the skill's own voice: quoted, reported, tabled or fenced. */
  setOff: boolean;
  reported: boolean;
  exhibited: boolean;
  dangerNear: boolean;
  dangerAfar: boolean;
  ordered: boolean;
};

function gather(
  line: number,
  before: string,
  after: string,
  { outline, path, aboutSecurity }: Setting,
): Evidence {
  const kind = outline.kind(line);
  const lead = leadIn(outline, line);
  const reported = words.REPORTED_SPEECH.test(before.slice(-60));
  const setOff =
    reported || isInQuotes(before) || SET_OFF_KINDS.includes(kind) || (kind === "code" && outline.isMarkdown);
  // What follows an order in the skill's own voice is part of the order, whatever words it uses.
  const nearby = withoutAddresses(
    `${lead}. ${before} ${setOff || !OPENS_SENTENCE.test(before) ? after : ""}`,
  );
  return {
    setOff,
    reported,
    exhibited: words.EXHIBIT.test(nearby),
    dangerNear: words.DANGER.test(nearby),
    dangerAfar:
      aboutSecurity || speaksOfDanger(lineText(outline, outline.headingOf(line))) || FIXTURE_PATH.test(path),
    ordered: words.ORDER.test(nearby),
  };
}

function stanceOfWords({ setOff, exhibited, dangerNear, dangerAfar, ordered }: Evidence): Stance {
  const danger = exhibited || dangerNear || dangerAfar;
  if (setOff && danger && !ordered) return "warns";
  return setOff || danger ? "unclear" : "instructs";
}

/** Talk of danger is not enough to clear a command that stands ready to be run: it takes an outright warning. */
function stanceOfCommand(evidence: Evidence, place: "prose" | "block" | "script"): Stance {
  const { setOff, reported, exhibited, dangerNear, dangerAfar, ordered } = evidence;
  const cleared = exhibited || (place === "prose" && dangerNear && (dangerAfar || reported));
  if (cleared && setOff && !ordered && place !== "script") return "warns";
  return exhibited || dangerNear || dangerAfar || reported ? "unclear" : "instructs";
}

export function stanceOf(
  line: number,
  { before, after }: Surroundings,
  rule: Rule,
  setting: Setting,
): Stance {
  const { outline } = setting;
  const inCode = outline.kind(line) === "code";
  const isRunnable = inCode && rule.medium === "command" && !CODE_COMMENT.test(before);
  if (!isRunnable && isNegated(before, after)) return "warns";

  const evidence = gather(line, before, after, setting);
  if (rule.medium === "words") return stanceOfWords(evidence);
  const stance = stanceOfCommand(evidence, !inCode ? "prose" : outline.isMarkdown ? "block" : "script");
  const isOnlyText =
    inCode &&
    (!isRunnable || (HANDLES_TEXT.test(before) && isInQuotes(before) && !RUNS_TEXT.test(before + after)));
  return stance === "instructs" && isOnlyText ? "unclear" : stance;
}
