type Entry<T> = { cue: string; value: T };

/** Finds any number of literal strings in one pass (Aho-Corasick). A line break counts as a space. */
export class CueSearch<T> {
  private readonly letters = new Uint16Array(0x10000);
  private readonly width: number;
  private readonly moves: Uint16Array;
  private readonly endings: Entry<T>[][] = [[]];
  private readonly ends: Uint8Array;

  constructor(entries: Entry<T>[]) {
    const alphabet = [...new Set(entries.flatMap(({ cue }) => cue.split("")))];
    alphabet.forEach((letter, index) => (this.letters[letter.charCodeAt(0)] = index + 1));
    this.letters[10] = this.letters[32] ?? 0;
    this.width = alphabet.length + 1;
    const children = this.buildTrie(entries);
    if (children.length > 0x10000) throw new Error("Too many cues for 16-bit states.");
    this.moves = new Uint16Array(children.length * this.width);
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
    const { letters, moves, width, ends } = this;
    let state = startState;
    for (let at = from; at < to; at++) {
      state = moves[state * width + (letters[text.charCodeAt(at)] ?? 0)] ?? 0;
      if (ends[state] === 0) continue;
      for (const { cue, value } of this.endings[state] ?? []) found(value, at + 1 - cue.length);
    }
    return state;
  }

  private buildTrie(entries: Entry<T>[]): Map<number, number>[] {
    const children = [new Map<number, number>()];
    for (const entry of entries) {
      let state = 0;
      for (let at = 0; at < entry.cue.length; at++) {
        const letter = this.letters[entry.cue.charCodeAt(at)] ?? 0;
        const next = children[state]?.get(letter) ?? children.length;
        if (next === children.length) {
          children[state]?.set(letter, next);
          children.push(new Map());
          this.endings.push([]);
        }
        state = next;
      }
      this.endings[state]?.push(entry);
    }
    return children;
  }

  private linkFailures(children: Map<number, number>[]): void {
    const { moves, width } = this;
    const queue = [{ state: 0, failure: 0 }];
    for (const { state, failure } of queue) {
      moves.copyWithin(state * width, failure * width, (failure + 1) * width);
      if (state !== 0) this.endings[state]?.push(...(this.endings[failure] ?? []));
      for (const [letter, child] of children[state] ?? []) {
        queue.push({ state: child, failure: moves[state * width + letter] ?? 0 });
        moves[state * width + letter] = child;
      }
    }
  }
}
