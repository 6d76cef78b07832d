import type { ReactElement } from "react";

/** Characters that an agent reads and a person does not see, or that reorder what a person sees. */
const UNSEEN = /[\p{Bidi_Control}\u200b\u2060\u{e0000}-\u{e007f}]/gu;

function spellOut(character: string): string {
  return `⟨U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
}

/** A skill's file as an agent reads it. */
export function SourceText({ text }: { text: string }): ReactElement {
  return <pre className="source">{text.replace(UNSEEN, spellOut)}</pre>;
}
