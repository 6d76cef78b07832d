import { fold } from "./fold";
import { hashWords } from "./words";

/** A list of words, as the hashes that `hashWords` gives them. */
export function vocabulary(words: string): ReadonlySet<number> {
  return new Set(hashWords(fold(words)));
}
