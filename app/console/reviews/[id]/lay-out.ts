import type { ReviewedText } from "@/lib/oversight/review-case";
import type { PageRequest } from "@/lib/platform/page";
import { Lines } from "@/lib/vetting/text/lines";
import type { Finding } from "@/lib/vetting/verdict";

/** `position` counts through all of a submission's texts, from 0. `number` counts within one, from 1. */
export type ShownLine = { position: number; number: number; text: string; findings: Finding[] };
export type Sheet = { source: ReviewedText; lines: ShownLine[] };
export type Layout = { sheets: Sheet[]; totalLines: number; positions: Map<Finding, number> };

export const LINES_PER_PAGE = 1500;

/** Runs the texts together and cuts out one page, so that no line is ever left out, however long the skill. */
export function layOut(texts: ReviewedText[], findings: Finding[], { limit, offset }: PageRequest): Layout {
  const layout: Layout = { sheets: [], totalLines: 0, positions: new Map() };
  for (const source of texts) {
    const written = new Lines(source.text.replaceAll("\r\n", "\n").replace(/\n$/, ""));
    const first = layout.totalLines;
    const own = findings.filter(({ file, line }) => file === source.name && line <= written.count);
    for (const finding of own) layout.positions.set(finding, first + finding.line - 1);
    layout.totalLines += written.count;

    const lines: ShownLine[] = [];
    const end = Math.min(layout.totalLines, offset + limit);
    for (let position = Math.max(first, offset); position < end; position += 1) {
      const number = position - first + 1;
      lines.push({
        position,
        number,
        text: written.at(number - 1),
        findings: own.filter(({ line }) => line === number),
      });
    }
    if (lines.length > 0) layout.sheets.push({ source, lines });
  }
  return layout;
}
