import { Lines } from "./lines";

const KINDS = ["blank", "prose", "item", "heading", "quote", "row", "fence", "code"] as const;
export type LineKind = (typeof KINDS)[number];
const [BLANK, PROSE, ITEM, HEADING, QUOTE, ROW, FENCE, CODE] = [0, 1, 2, 3, 4, 5, 6, 7];

const FENCE_MARK = /(`{3,12}|~{3,12})([^`\n]{0,200})(?=\n|$)/y;
const HEADING_MARK = /#{1,6} /y;
const ITEM_MARK = /[-*+•・] |\d{1,3}[.),](?!\d)/y;

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

function kindOfProse(text: string, start: number): number {
  const first = text[start] ?? "\n";
  if (first >= "a" && first <= "z") return PROSE;
  if (first === "\n") return BLANK;
  if (first === ">") return QUOTE;
  if (first === "|") return ROW;
  if (first === "#") return matchesAt(HEADING_MARK, text, start) ? HEADING : PROSE;
  return matchesAt(ITEM_MARK, text, start) ? ITEM : PROSE;
}

/**
 * The block structure of a folded text, line by line. A full Markdown parser costs far more on hostile
 * nesting and cannot be paused; an agent reads the source anyway, not the rendering.
 */
export class Outline extends Lines {
  private readonly kinds: Uint8Array;
  private readonly blockStarts: Int32Array;
  private readonly headings: Int32Array;

  constructor(
    folded: string,
    readonly isMarkdown: boolean,
  ) {
    super(folded);
    this.kinds = new Uint8Array(this.count).fill(CODE);
    this.blockStarts = new Int32Array(this.count);
    this.headings = new Int32Array(this.count).fill(-1);
    if (isMarkdown) this.readBlocks();
  }

  kind(line: number): LineKind {
    return KINDS[this.kinds[line] ?? BLANK] ?? "blank";
  }

  /** The first line of the paragraph, list item, quotation, table or fenced block that holds this line. */
  blockStart(line: number): number {
    return this.blockStarts[line] ?? 0;
  }

  /** The nearest heading at or above this line, or -1. */
  headingOf(line: number): number {
    return this.headings[line] ?? -1;
  }

  private readBlocks(): void {
    let openFence = "";
    for (let line = 0, heading = -1, block = 0, before = BLANK; line < this.count; line++) {
      const start = this.start(line);
      const first = this.text[start];
      FENCE_MARK.lastIndex = start;
      const mark = first === "`" || first === "~" ? FENCE_MARK.exec(this.text) : null;
      let kind = CODE;
      if (openFence === "") {
        kind = mark ? FENCE : kindOfProse(this.text, start);
        openFence = mark?.[1] ?? "";
        const wraps = kind === PROSE && before === ITEM;
        if (!wraps && (kind !== before || kind === ITEM || kind === HEADING || kind === FENCE)) block = line;
        if (kind === HEADING) heading = line;
      } else if (mark?.[1]?.startsWith(openFence) && mark[2] === "") {
        kind = FENCE;
        openFence = "";
      }
      this.kinds[line] = before = kind;
      this.blockStarts[line] = block;
      this.headings[line] = heading;
    }
  }
}
