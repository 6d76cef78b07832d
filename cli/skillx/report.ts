import { asFailure, type FailureKind } from "./failure";
import { problemLines } from "./format";
import type { Line, Terminal } from "./terminal";

/** What a command has to say: `data` under --json, else `lines`. */
export type Report = { data: object; lines: Line[]; failed?: FailureKind };

type Batch<Item> = { verb: string; items: Item[]; nameOf: (item: Item) => string };

/** Works through the items in order. One's failure is its own report, and does not stop the rest. */
export async function reportEach<Item>(
  terminal: Terminal,
  { verb, items, nameOf }: Batch<Item>,
  work: (item: Item) => Promise<Report> | Report,
): Promise<Report[]> {
  const reports: Report[] = [];
  for (const item of items) {
    const skill = nameOf(item);
    terminal.progress(`[${reports.length + 1}/${items.length}] ${verb} ${skill}`);
    const report = await Promise.resolve(item)
      .then(work)
      .catch((error: unknown): Report => {
        const { kind, problem } = asFailure(error);
        return { data: { ...problem, status: "failed" }, lines: problemLines(skill, problem), failed: kind };
      });
    reports.push({ ...report, data: { skill, ...report.data } });
  }
  return reports;
}

/** The first failure decides the exit code. */
export function combine(reports: Report[]): Report {
  return {
    data: { skills: reports.map(({ data }) => data) },
    lines: reports.flatMap(({ lines }) => lines),
    failed: reports.find(({ failed }) => failed)?.failed,
  };
}
