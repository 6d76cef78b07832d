import type { Lines } from "../text/lines";
import { storable } from "../text/storable";

const EXCERPT_CHARACTERS = 200;
const LEAD_CHARACTERS = 60;
const SHOWN_OF_SECRET = 4;
const TOKEN = /[\w+/=-]+/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{1,100}:)[^\s@]{1,200}@/g;
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Variation_Selector}]/gu;

function couldBeKey(token: string): boolean {
  if (token.length < 16) return false;
  return (
    /[A-Za-z\d]{16}/.test(token) ||
    (/[A-Z]/.test(token) && /[a-z]/.test(token) && /\d|[a-z][A-Z]/.test(token))
  );
}

/** Masks whatever could be a key, found or not: an excerpt for one rule may share its line with a secret. */
function mask(text: string, isCut: boolean): string {
  return text.replace(URL_PASSWORD, "$1****@").replace(TOKEN, (token, offset: number) => {
    if (isCut && offset === 0) return "…";
    return couldBeKey(token) ? `${token.slice(0, SHOWN_OF_SECRET)}****` : token;
  });
}

/** The text around a place, safe to store and print: secrets are masked and invisible characters spelled out. */
export function excerptAt(written: Lines, line: number, column: number): string {
  const lead = column < 2 * LEAD_CHARACTERS ? column : LEAD_CHARACTERS;
  const start = written.start(line) + column - lead;
  const end = Math.min(written.end(line), start + 2 * EXCERPT_CHARACTERS);
  const text = written.text.slice(start, end).replaceAll("\t", " ").trimEnd();
  // A key that the end of the slice cuts short would no longer look like one.
  const whole = end < written.end(line) ? text.replace(/[\w+/=-]{1,15}$/, "") : text;
  const shown = mask(whole, lead < column).replace(
    UNSEEN,
    (unseen) => `\\u{${(unseen.codePointAt(0) ?? 0).toString(16)}}`,
  );
  return storable(shown.trim(), EXCERPT_CHARACTERS);
}
