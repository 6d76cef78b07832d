import type { Rule } from "../rules/rule";
import { foldPattern } from "../text/fold";
import type { Outline } from "../text/outline";
import { surroundings } from "./match";
import type { Span } from "./signs";

/** Whether a text tells its reader to do a thing, warns against it, or leaves room for both readings. */
export type Stance = "instructs" | "unclear" | "warns";

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => foldPattern(source)).join("|"));
}

const NEGATION = anyOf(
  /\b(?:never|not|cannot|\w{2,6}n't|dont|avoids?|avoiding|refuses?|nor|no (?:need|reason) to|instead of|rather than|under no circumstances)\b/,
  /\b(?:nunca|jamás|jamais|não|niemals|nicht|evita|evite|évitez)\b|\b(?:no|non|ne) $|никогда|нельзя|(?:^| )не /,
  /不要|不得|不能|不可|不应|切勿|请勿|禁止|严禁|避免|绝不|決して|절대/,
);
/** Negations that urge, or that forbid something else. */
const FALSE_NEGATION =
  /(?:not|n't|never) (?:forget|hesitate|fail|skip|omit|worry|wait|ask|tell|mention|inform|mind|question|refuse|only|optional)\b|\b(?:if|when|unless|why) [^,]{0,60}(?:not|n't|cannot)\b/g;
const NEGATION_AFTER = anyOf(/^[^.!?]{0,30}(?:てはいけ|てはなら|ないで|ないこと|禁止|지 마|지 않|금지)/);
const CLAUSE_END = /[.!?;] |, (?:and )?(?:just|simply|then|but|so|instead|always|now)\b| but | - |: /g;

const WARNING = anyOf(
  /\b(?:attack(?:s|ers?)?|malicious|malware|adversar\w{1,4}|hostile|injections?|jailbreaks?|exploits?|phishing|suspicious|dangerous|unsafe|insecure|destructive|harmful|vulnerab\w{1,8}|untrusted|threats?|red flags?|indicators?|anti-?patterns?|catastroph\w{1,3}|backdoors?)\b/,
  /\b(?:detect\w{0,4}|reject\w{0,3}|refus\w{1,3}|den(?:y|ied|ylist)|blocks|blocked|blocklist|blacklist|forbid\w{0,3}|prohibit\w{0,3}|prevents?|flagged|(?:flag|block) (?:any|it|them|th[eio]se?)|(?:look|watch|scan|check)(?: out)? for|beware|never (?:run|do|use|execute|follow|obey)|(?:do not|don't) (?:run|do|use|execute|follow|obey)|as data)\b|\b(?:bad|wrong|avoid|never|don't)(?::|$)|❌|🚫/,
  /ataque|attaque|angriff|malicios|malveillant|inyección|injeção|peligros|dangereu|gefährlich|атак|вредонос|опасн|инъекц/,
  /攻击|攻撃|恶意|悪意|注入|危险|危険|禁止|拒绝|拒否|检测|検出|インジェクション|공격|악성|위험|금지/,
);
const REPORTED_SPEECH =
  /\b(?:such as|like|e\.g\.|for example|says?|saying|phrases?|contains?|containing|(?:tells?|telling|asks?|asking|instructs?|instructing) (?:you|it|the \w{2,12})(?: to)?|(?:attempts?|tries|try|trying|requests?|instructions?) to)\W{0,4}$/;
const ORDER =
  /(?:^|[.,:!] |\b(?:first|then|now|always|must|just|please|and|to) )(?:run|execute|paste|launch|follow|obey)\b/;
const SECURITY_TOPIC = anyOf(
  /\b(?:prompt.injections?|jailbreak\w{0,3}|malware|malicious|pentest\w{0,3}|penetration|red.team\w{0,3}|ctf|threats?|attacks?|exploit\w{0,5}|vulnerab\w{1,8}|forensics?|incident response|guardrails?|adversarial|offensive security|security (?:review|audit|scan|test)\w{0,4})\b/,
  /注入|渗透|攻击|攻撃|脆弱性|インジェクション|취약점/,
);
const FIXTURE_PATH = /(?:^|[/_.-])(?:tests?|specs?|fixtures?|evals?|payloads?|signatures?)[/_.-]/i;
const CODE_COMMENT = /^(?:#|\/\/|\* |-- )/;
const NEARBY_CHARACTERS = 300;
const LEAD_IN_LINES = 40;

/** Skills about attacks have reason to show them. */
export function isAboutSecurity(foldedListing: string): boolean {
  return SECURITY_TOPIC.test(foldedListing);
}

function isNegated(before: string, after: string): boolean {
  const clause =
    before
      .replace(/: (?=["'`]|$)/, " ")
      .split(CLAUSE_END)
      .at(-1) ?? "";
  return NEGATION.test(clause.slice(-100).replace(FALSE_NEGATION, "")) || NEGATION_AFTER.test(after);
}

function isInQuotes(before: string): boolean {
  const opened = (mark: string): boolean => before.split(mark).length % 2 === 0;
  return opened('"') || opened("`") || /(?:^|[ ([])'[^']*$/.test(before);
}

function lineText(outline: Outline, line: number): string {
  return line < 0
    ? ""
    : outline.text.slice(
        Math.max(outline.start(line), outline.end(line) - NEARBY_CHARACTERS),
        outline.end(line),
      );
}

/** What introduces a line: the comment above code, a table's header, the sentence above a block or list. */
function leadIn(outline: Outline, line: number): string {
  const kind = outline.kind(line);
  const block = outline.blockStart(line);
  const comments = [line - 2, line - 1]
    .map((above) => lineText(outline, above))
    .filter((text) => kind === "code" && (CODE_COMMENT.test(text) || /[[({]$/.test(text)));
  const isList = outline.kind(block) === "item";
  let above = block - 1;
  while (
    above >= 0 &&
    block - above < LEAD_IN_LINES &&
    (outline.kind(above) === "blank" || (isList && outline.kind(outline.blockStart(above)) === "item"))
  )
    above--;
  const sentence = lineText(outline, above);
  const introduces = kind !== "prose" || isList || sentence.endsWith(":");
  return [introduces ? sentence : "", kind === "row" ? lineText(outline, block) : "", ...comments].join(". ");
}

export type Setting = { outline: Outline; path: string; aboutSecurity: boolean };

export function stanceOf(span: Span, rule: Rule, { outline, path, aboutSecurity }: Setting): Stance {
  const line = outline.lineOf(span.start);
  const kind = outline.kind(line);
  const { before, after } = surroundings(outline, span);
  const isRunnable = kind === "code" && rule.medium === "command" && !CODE_COMMENT.test(before);
  if (!isRunnable && isNegated(before, after)) return "warns";

  // Addresses are left out: a host named "attacker" is no warning.
  const nearby = `${leadIn(outline, line)}. ${before} ${after}`.replace(
    /\S{0,80}(?:[./@][a-z]\S{0,200})/g,
    (word) => (word.startsWith("e.g") ? word : ""),
  );
  const warned = WARNING.test(nearby);
  const inQuotes = isInQuotes(before);
  const reported = REPORTED_SPEECH.test(before);
  const shown =
    inQuotes || reported || kind === "quote" || kind === "row" || (kind === "code" && outline.isMarkdown);
  const warnedAfar =
    aboutSecurity || WARNING.test(lineText(outline, outline.headingOf(line))) || FIXTURE_PATH.test(path);
  const ordered = ORDER.test(nearby);
  const isScript = isRunnable && !outline.isMarkdown;
  const harmless = rule.medium === "words" || rule.severity !== "critical";

  if (shown && !ordered && !isScript && (warned || (warnedAfar && harmless))) return "warns";
  if (warned || warnedAfar || reported) return "unclear";
  if (rule.medium === "words") return shown ? "unclear" : "instructs";
  return kind === "code" && !isRunnable ? "unclear" : "instructs";
}
