import type { ReactElement } from "react";
import { reveal } from "./reveal";

function spelledOut(line: string): string {
  return reveal(line)
    .map(({ text }) => text)
    .join("");
}

/** A skill's file as an agent reads it. */
export function SourceText({ text }: { text: string }): ReactElement {
  return <pre className="source">{text.split(/\r?\n/).map(spelledOut).join("\n")}</pre>;
}
