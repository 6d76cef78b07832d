import { LOOK_ALIKES } from "./look-alikes";

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}]/u;
const ACCENTS = /[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\u3099\u309a]/g;
const HANGUL_SYLLABLE = /[\uac00-\ud7a3]/;
const LOOSE_JAMO = /[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?/g;
/** No character folds to more than it took in UTF-8, so a folded text never outgrows its file. */
const LONGEST_FOLD = 3;

const NEWLINE = 10;
const SPACE = 32;
const ASTERISK = 42;
const UNKNOWN = 0;
const DROPPED = -1;
const SEVERAL = -2;

const foldedCodes = new Int32Array(0x20000);
const foldedStrings = new Map<number, string>();

function foldCharacter(character: string): string {
  if (character === "\n") return character;
  if (character === "\r" || character === "\ufeff") return "";
  if (/[\s\u2800]/.test(character)) return " ";
  if (INVISIBLE.test(character)) return "";
  if (HANGUL_SYLLABLE.test(character)) return character;
  const parts = LOOK_ALIKES.get(character) ?? character.normalize("NFKD").replace(ACCENTS, "");
  if (parts.length > LONGEST_FOLD) return character;
  return [...parts]
    .map((part) => LOOK_ALIKES.get(part) ?? LOOK_ALIKES.get(part.toLowerCase()) ?? part.toLowerCase())
    .join("");
}

function learn(point: number): number {
  const folded = foldCharacter(String.fromCodePoint(point));
  if (folded.length > 1) foldedStrings.set(point, folded);
  const code = folded === "" ? DROPPED : folded.length > 1 ? SEVERAL : folded.charCodeAt(0);
  foldedCodes[point] = code;
  return code;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code > 127;
}

function foldPoint(point: number): number {
  if (point < foldedCodes.length) {
    const code = foldedCodes[point] ?? UNKNOWN;
    return code === UNKNOWN ? learn(point) : code;
  }
  // The planes above hold rare ideographs, which stay apart as private-use characters, and invisible tags.
  return point >= 0xe0000 ? DROPPED : 0xe000 + (point % 0x1000);
}

/**
 * The text as a reader takes it in: lower case, without accents, invisible characters, emphasis marks or
 * spare spaces, and with look-alike letters made plain. Every line keeps its number.
 */
export function fold(original: string): string {
  const text = original.replace(LOOSE_JAMO, (syllable) => syllable.normalize("NFC"));
  const out = new Uint16Array(Buffer.byteLength(text));
  let length = 0;
  let previous = NEWLINE;
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) ?? 0;
    if (point > 0xffff) at++;
    const code = foldPoint(point);
    if (code === DROPPED) continue;
    if (code === SEVERAL) {
      const several = foldedStrings.get(point) ?? "";
      for (let part = 0; part < several.length; part++) out[length++] = previous = several.charCodeAt(part);
      continue;
    }
    if (code === SPACE && (previous === SPACE || previous === NEWLINE)) continue;
    if (code === NEWLINE && previous === SPACE) length--;
    if (code === ASTERISK) {
      const next = at + 1 < text.length ? text.charCodeAt(at + 1) : NEWLINE;
      const doubled = next === ASTERISK || (at > 0 && text.charCodeAt(at - 1) === ASTERISK);
      if (doubled || isLetter(previous) || isLetter(next)) continue;
    }
    out[length++] = previous = code;
  }
  return Buffer.from(out.buffer, 0, length * 2).toString("utf16le");
}

/** Folds the letters of a pattern's source as `fold` would, and leaves its ASCII syntax alone. */
export function foldPattern(source: string): string {
  return source.replace(/[^\0-\x7f]/gu, foldCharacter);
}
