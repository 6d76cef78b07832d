import type { Span } from "./signs";

const SHORTEST_RUN = 20;
const IN_RUN = 1;
const LOWER = 2;
const UPPER = 4;
const DIGIT = 8;

const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z]/.test(character)) return LOWER;
  if (/[A-Z]/.test(character)) return UPPER;
  if (/\d/.test(character)) return DIGIT;
  return /[+/_-]/.test(character) ? IN_RUN : 0;
});

function kindAt(text: string, at: number): number {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code < KINDS.length ? (KINDS[code] ?? 0) : 0;
}

/** Long unbroken runs that mix cases or digits with letters: where keys and encoded text are to be found. */
export function findOpaqueRuns(text: string): Span[] {
  const runs: Span[] = [];
  // Any run that is long enough covers one of these offsets, so most of the text is never looked at.
  for (let at = SHORTEST_RUN - 1; at < text.length; at += SHORTEST_RUN) {
    let seen = kindAt(text, at);
    if (seen === 0) continue;
    let start = at;
    while (start > 0 && kindAt(text, start - 1) !== 0) seen |= kindAt(text, --start);
    while (kindAt(text, at) !== 0) seen |= kindAt(text, at++);
    const kinds = [LOWER, UPPER, DIGIT];
    if (at - start >= SHORTEST_RUN && kinds.filter((kind) => seen & kind).length > 1)
      runs.push({ start, end: at });
  }
  return runs;
}
