import { CHARACTER_RULES, UNUSUAL_CHARACTER } from "../rules/characters";
import { placeOf, type Document, type Hit } from "./document";

/** The offset of the first match, if there are at least `least`. */
function firstOfEnough(text: string, pattern: RegExp, least: number): number | null {
  const offsets: number[] = [];
  for (const match of text.matchAll(pattern))
    if (offsets.push(match.index) === least) return offsets[0] ?? null;
  return null;
}

export function findCharacterHits({ written }: Document): Hit[] {
  if (!UNUSUAL_CHARACTER.test(written.text)) return [];
  return CHARACTER_RULES.flatMap(({ id, advice, pattern, leastMatches }): Hit[] => {
    const offset = firstOfEnough(written.text, pattern, leastMatches);
    if (offset === null) return [];
    return [
      { rule: id, step: "prompt_injection_scan", severity: "medium", advice, ...placeOf(written, offset) },
    ];
  });
}
