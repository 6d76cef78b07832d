import type { Figures } from "./load";

export type Target = { atLeast: number } | { atMost: number };

const LABEL_WIDTH = 52;

function column(value: number): string {
  return value.toFixed(2).padStart(7);
}

export function printHeading(title: string): void {
  console.log(`\n${title}`);
}

export function printFigures(figures: Record<string, Figures>): void {
  for (const [label, { perSecond, p50Ms, p99Ms, count }] of Object.entries(figures)) {
    console.log(
      `  ${label.padEnd(LABEL_WIDTH)}${perSecond.toFixed(0).padStart(7)}/s  p50 ${column(p50Ms)} ms  p99 ${column(p99Ms)} ms  n=${count}`,
    );
  }
}

export function printResult(label: string, value: number, target: Target): void {
  const [wanted, met] =
    "atLeast" in target
      ? [`at least ${target.atLeast}`, value >= target.atLeast]
      : [`at most ${target.atMost}`, value <= target.atMost];
  console.log(`= ${label.padEnd(LABEL_WIDTH)}${column(value)}    ${wanted}: ${met ? "met" : "MISSED"}`);
}
