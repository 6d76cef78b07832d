import { unitsOf } from "../text/units";

type Entry<T> = { cue: string; value: T };

/** Finds any number of literal strings in one pass (Aho-Corasick). A line break counts as a space. */
export class CueSearch<T> {
  private readonly letters = new Uint16Array(0x10000);
  private readonly stateCount: number;
  /** A row for each letter, which keeps the moves of common letters in the cache. */
  private readonly moves: Uint16Array;
  private readonly endings: Entry<T>[][] = [[]];
  private readonly ends: Uint8Array;

  constructor(entries: Entry<T>[]) {
    const alphabet = [...new Set(entries.flatMap(({ cue }) => cue.split("")))];
    alphabet.forEach((letter, index) => (this.letters[letter.charCodeAt(0)] = index + 1));
    this.letters[10] = this.letters[32] ?? 0;

    const children = this.buildTrie(entries);
    if (children.length > 0x10000) throw new Error("Too many cues for 16-bit states.");
    this.stateCount = children.length;
    this.moves = new Uint16Array((alphabet.length + 1) * this.stateCount);
    this.linkFailures(children);
    this.ends = Uint8Array.from(this.endings, (ending) => Number(ending.length > 0));
  }

  /** Reports the cues that end in `from..to`, and returns the state with which to search the next stretch. */
  search(
    text: string,
    from: number,
    to: number,
    startState: number,
    found: (value: T, start: number) => void,
  ): number {
    const { letters, moves, stateCount, ends } = this;
    const units = unitsOf(text.slice(from, to));
    let state = startState;
    for (let at = 0; at < units.length; at++) {
      state = moves[(letters[units[at] ?? 0] ?? 0) * stateCount + state] ?? 0;
      if (ends[state] === 0) continue;
      for (const { cue, value } of this.endings[state] ?? []) found(value, from + at + 1 - cue.length);
    }
    return state;
  }

  /** Level by level, so that the shallow states, where a search spends its time, are numbered together. */
  private buildTrie(entries: Entry<T>[]): Map<number, number>[] {
    const children = [new Map<number, number>()];
    let growing = entries.map((entry) => ({ entry, state: 0 }));
    for (let depth = 0; growing.length > 0; depth++) {
      for (const path of growing) {
        const letter = this.letters[path.entry.cue.charCodeAt(depth)] ?? 0;
        const next = children[path.state]?.get(letter) ?? children.length;
        if (next === children.length) {
          children[path.state]?.set(letter, next);
          children.push(new Map());
          this.endings.push([]);
        }
        path.state = next;
        if (path.entry.cue.length === depth + 1) this.endings[next]?.push(path.entry);
      }
      growing = growing.filter(({ entry }) => entry.cue.length > depth + 1);
    }
    return children;
  }

  private linkFailures(children: Map<number, number>[]): void {
    const { moves, stateCount } = this;
    const queue = [{ state: 0, failure: 0 }];
    for (const { state, failure } of queue) {
      for (let row = 0; row < moves.length; row += stateCount) moves[row + state] = moves[row + failure] ?? 0;
      if (state !== 0) this.endings[state]?.push(...(this.endings[failure] ?? []));
      for (const [letter, child] of children[state] ?? []) {
        queue.push({ state: child, failure: moves[letter * stateCount + state] ?? 0 });
        moves[letter * stateCount + state] = child;
      }
    }
  }
}
