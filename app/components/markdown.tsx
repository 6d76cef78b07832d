import type { ReactElement } from "react";
import { renderMarkdown } from "./render-markdown";
import { writtenIn } from "./written";

/** Anyone's Markdown, made safe. Its highest heading becomes `h<topLevel>`. */
export function Markdown({ text, topLevel = 3 }: { text: string; topLevel?: number }): ReactElement {
  return (
    <div
      className="prose"
      {...writtenIn(text)}
      dangerouslySetInnerHTML={{ __html: renderMarkdown(text, topLevel) }}
    />
  );
}
