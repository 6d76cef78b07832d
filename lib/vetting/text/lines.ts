import { REUSED_LENGTH } from "./units";

const reusedStarts = new Int32Array(REUSED_LENGTH);

/** Finds lines by number or offset without holding a string for each. Numbers start at 0. */
export class Lines {
  readonly count: number;
  private readonly starts: Int32Array;

  constructor(readonly text: string) {
    const starts = text.length + 2 <= REUSED_LENGTH ? reusedStarts : new Int32Array(text.length + 2);
    starts[0] = 0;
    let count = 1;
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts[count++] = at + 1;
    starts[count] = text.length + 1;
    this.count = count;
    this.starts = starts.slice(0, count + 1);
  }

  start(line: number): number {
    return this.starts[line] ?? this.text.length;
  }

  end(line: number): number {
    return (this.starts[line + 1] ?? this.text.length + 1) - 1;
  }

  at(line: number): string {
    return this.text.slice(this.start(line), this.end(line));
  }

  lineOf(offset: number): number {
    let low = 0;
    let high = this.count - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.start(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
