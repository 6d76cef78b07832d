import type { Sign } from "../rules/rule";
import { foldPattern } from "../text/fold";
import { spend, STEPS, type Budget } from "./budget";
import { CueSearch } from "./cue-search";
import { cuesOf } from "./cues";
import type { Pace } from "./pace";

export type Span = { start: number; end: number };
export type Sightings = ReadonlyMap<Sign, Span[]>;

type Probe = { sign: Sign; pattern: RegExp; startsWord: boolean };

const STRETCH_CHARACTERS = 32_768;

function isWordCharacter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
}

/** The `n` of an escaped line break is no letter. */
function isInsideWord(text: string, offset: number): boolean {
  return (
    offset > 0 && isWordCharacter(text.charCodeAt(offset - 1)) && !(offset > 1 && text[offset - 2] === "\\")
  );
}

function probesOf(sign: Sign): { cue: string; value: Probe }[] {
  return sign.flatMap((written) => {
    const source = foldPattern(written.source);
    const spaced = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]| /g, (token) => (token === " " ? "\\s" : token));
    const pattern = new RegExp(spaced, "y");
    return cuesOf(source).map((cue) => ({
      cue,
      value: { sign, pattern, startsWord: isWordCharacter(cue.charCodeAt(0)) },
    }));
  });
}

/** Finds every sign in one pass: a pattern is tried only where its opening text stands. */
export class SignFinder {
  private readonly cues: CueSearch<Probe>;

  constructor(signs: Sign[]) {
    this.cues = new CueSearch([...new Set(signs)].flatMap(probesOf));
  }

  async find(folded: string, budget: Budget, pace: Pace): Promise<Sightings> {
    const sightings = new Map<Sign, Span[]>();
    const tryProbe = ({ sign, pattern, startsWord }: Probe, start: number): void => {
      if (startsWord && isInsideWord(folded, start)) return;
      if (!spend(budget, 1)) return;
      pattern.lastIndex = start;
      if (!pattern.test(folded) || !spend(budget, STEPS.sighting)) return;
      const spans = sightings.get(sign) ?? [];
      if (spans.push({ start, end: pattern.lastIndex }) === 1) sightings.set(sign, spans);
    };
    for (let from = 0, state = 0; from < folded.length && budget.steps >= 0; from += STRETCH_CHARACTERS) {
      if (from > 0) await pace();
      state = this.cues.search(
        folded,
        from,
        Math.min(folded.length, from + STRETCH_CHARACTERS),
        state,
        tryProbe,
      );
    }
    for (const spans of sightings.values()) spans.sort((a, b) => a.start - b.start);
    return sightings;
  }
}
