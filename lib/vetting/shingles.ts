import { decodeText } from "./text/decode";
import { fold } from "./text/fold";
import { isLicenceFile, withoutLicenceText } from "./text/licences";
import { countShared, sortedSet } from "./text/sorted-set";
import { hashRuns, hashWords } from "./text/words";
import type { SkillText } from "./verdict";

/** Each list is ascending and without repeats. */
export type Shingles = {
  /** A hash of every run of five words. */
  hashes: Int32Array;
  /** The sample to look up in the index. */
  probes: Int32Array;
  /** The sample to store there: the probes, thinned for very large skills. */
  fingerprints: Int32Array;
};

const SHINGLE_WORDS = 5;
/** Two texts that share this many shingles in a row are certain to share a fingerprint. */
const WINDOW_SHINGLES = 12;
const MOST_WINDOWS_STORED = 4000;

/** Winnowing: the least hash of every window, a choice that does not depend on the text around it. */
function winnow(shingles: Int32Array, window: number): Int32Array {
  const size = Math.min(window, shingles.length);
  const chosen = new Int32Array(shingles.length);
  const rising = new Int32Array(shingles.length);
  let count = 0;
  for (let at = 0, head = 0, tail = 0; at < shingles.length; at++) {
    const hash = shingles[at] ?? 0;
    while (tail > head && (shingles[rising[tail - 1] ?? 0] ?? 0) >= hash) tail--;
    rising[tail++] = at;
    if ((rising[head] ?? 0) <= at - size) head++;
    const least = shingles[rising[head] ?? 0] ?? 0;
    if (at >= size - 1 && (count === 0 || chosen[count - 1] !== least)) chosen[count++] = least;
  }
  return chosen.subarray(0, count);
}

function shingleText(path: string, text: string): Int32Array {
  const words = hashWords(fold(text));
  return isLicenceFile(path, words) ? new Int32Array() : hashRuns(withoutLicenceText(words), SHINGLE_WORDS);
}

function sample(texts: Int32Array[], window: number): Int32Array[] {
  return texts.map((shingles) => winnow(shingles, window));
}

function storedWindow(texts: Int32Array[]): number {
  const total = texts.reduce((sum, shingles) => sum + shingles.length, 0);
  return Math.max(WINDOW_SHINGLES, Math.ceil(total / MOST_WINDOWS_STORED));
}

export function shingleSkill(skill: Pick<SkillText, "skillMd" | "files">): Shingles {
  const main = [shingleText("SKILL.md", skill.skillMd)];
  const others = skill.files.map((file) => shingleText(file.path, decodeText(file.bytes) ?? ""));
  const all = [...main, ...others];
  const probes = sortedSet(...sample(all, WINDOW_SHINGLES));
  // SKILL.md is thinned on its own, so that large files beside it cannot push it out of the index.
  const fingerprints =
    storedWindow(all) === WINDOW_SHINGLES
      ? probes
      : sortedSet(...sample(main, storedWindow(main)), ...sample(others, storedWindow(others)));
  return { hashes: sortedSet(...all), probes, fingerprints };
}

/** The share of `a` that stands in `b`. */
export function containment(a: Pick<Shingles, "hashes">, b: Pick<Shingles, "hashes">): number {
  return a.hashes.length === 0 ? 0 : countShared(a.hashes, b.hashes) / a.hashes.length;
}
