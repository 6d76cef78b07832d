const OPENING = /^\ufeff?\s{0,200}---[ \t]{0,20}(?:\r\n?|\n)/;
const CLOSING = /^(?:---|\.\.\.)[ \t]{0,20}(?:\r\n?|\n|$)/m;

/** `yaml` is null where the text has no frontmatter. */
export function splitFrontmatter(text: string): { yaml: string | null; body: string } {
  const opening = OPENING.exec(text);
  const rest = opening ? text.slice(opening[0].length) : "";
  const closing = CLOSING.exec(rest);
  if (!closing) return { yaml: null, body: text.replace(/^\ufeff/, "") };
  return {
    yaml: rest.slice(0, closing.index).replace(/\r(?!\n)/g, "\n"),
    body: rest.slice(closing.index + closing[0].length),
  };
}
