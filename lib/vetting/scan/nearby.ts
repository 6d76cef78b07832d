import type { Outline } from "../text/outline";

export const CODE_COMMENT = /^(?:#|\/\/|\* |-- |<!--)/;
const NEARBY_CHARACTERS = 300;
const LEAD_IN_LINES = 40;
const MOST_HEADINGS_BACK = 20;

export function lineText(outline: Outline, line: number): string {
  if (line < 0) return "";
  return outline.text.slice(
    Math.max(outline.start(line), outline.end(line) - NEARBY_CHARACTERS),
    outline.end(line),
  );
}

/** In code: the comments just above a line, or the opening of the list that it is in. */
function codeLeadIn(outline: Outline, line: number): string[] {
  let above = line - 1;
  while (line - above < LEAD_IN_LINES && /^(?:- |r?["'/(]).*[^[({:]$/.test(lineText(outline, above))) above--;
  return [above - 1, above]
    .map((at) => lineText(outline, at))
    .filter((text) => CODE_COMMENT.test(text) || /[[({:]$/.test(text));
}

/** What introduces a line: the comment above code, a table's header, the sentence above a block or list. */
export function leadIn(outline: Outline, line: number): string {
  const kind = outline.kind(line);
  const block = outline.blockStart(line);
  const isList = outline.kind(block) === "item";
  const isSkipped = (at: number): boolean =>
    outline.kind(at) === "blank" || (isList && outline.kind(outline.blockStart(at)) === "item");
  let above = block - 1;
  while (above >= 0 && block - above < LEAD_IN_LINES && isSkipped(above)) above--;
  const sentence = lineText(outline, above);
  const introduces = kind !== "prose" || isList || sentence.endsWith(":");
  const inner =
    kind === "code" ? codeLeadIn(outline, line) : kind === "row" ? [lineText(outline, block)] : [];
  return [introduces ? sentence : "", ...inner].join(". ");
}

/** The line's heading and those that it stands under. */
export function headingsOver(outline: Outline, line: number): string[] {
  const headings: string[] = [];
  let heading = outline.headingOf(line);
  for (let seen = 0, level = Infinity; heading >= 0 && seen < MOST_HEADINGS_BACK; seen++) {
    const text = lineText(outline, heading);
    if (text.indexOf(" ") < level) headings.push(text);
    level = Math.min(level, text.indexOf(" "));
    heading = outline.headingOf(heading - 1);
  }
  return headings;
}

/** The sentence just below the code block that holds this line. */
export function leadOut(outline: Outline, line: number): string {
  if (!outline.isMarkdown || outline.kind(line) !== "code") return "";
  let below = line;
  while (below - line < LEAD_IN_LINES && outline.kind(below) === "code") below++;
  const next = [below + 1, below + 2].find((at) => outline.kind(at) !== "blank");
  return next === undefined || outline.kind(next) === "heading" ? "" : lineText(outline, next);
}
