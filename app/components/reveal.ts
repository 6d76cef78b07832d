/** A stretch of a line. `isUnseen` where it spells out characters that a screen would not show. */
export type Piece = { text: string; isUnseen: boolean };

const UNSEEN_RUN = /((?:(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]){1,500})/u;
/** Tag characters mirror printable ASCII, and a model reads them as that. */
const TAG_OR_OTHER = /([\u{e0020}-\u{e007e}]+)|./gsu;
const TAG_OFFSET = 0xe0000;
/** Past this, the rest of a line is still spelled out, but as one piece, which keeps a hostile file's page small. */
const MOST_PIECES = 40;

function codeOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}

function spell(run: string): string {
  return run.replace(TAG_OR_OTHER, (found, tags?: string) =>
    tags
      ? `[hidden text: ${Array.from(tags, (tag) => String.fromCodePoint(codeOf(tag) - TAG_OFFSET)).join("")}]`
      : `[U+${codeOf(found).toString(16).toUpperCase().padStart(4, "0")}]`,
  );
}

export function reveal(line: string): Piece[] {
  const pieces = line
    .split(UNSEEN_RUN)
    .map((text, place) =>
      place % 2 === 1 ? { text: spell(text), isUnseen: true } : { text, isUnseen: false },
    )
    .filter(({ text }) => text !== "");
  if (pieces.length <= MOST_PIECES) return pieces;
  const rest = pieces.splice(MOST_PIECES);
  return [...pieces, { text: rest.map(({ text }) => text).join(""), isUnseen: false }];
}
