import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Select } from "@/app/action-form";
import { Badge, type Tone } from "@/app/components/badge";
import { EmptyState } from "@/app/components/empty-state";
import { formatCount, Time } from "@/app/components/figures";
import { inWords } from "@/app/components/labels";
import { Paged } from "@/app/components/paged";
import { Section } from "@/app/components/section";
import { type Column, Table } from "@/app/components/table";
import { listRuns, type Run } from "@/lib/jobs/runner/history";
import { JOB_NAMES, RUN_BUDGET_MS } from "@/lib/jobs/schedule";
import { MINUTE_MS } from "@/lib/platform/clock";
import { openPage, type PageProps } from "../open-page";
import { Heading } from "../page-parts";
import { consolePath } from "../paths";
import { ReasonForm } from "../reason-form";
import { runNow } from "./actions";

export const metadata: Metadata = { title: "Jobs" };

/** In seconds: "Run now" waits for the run. Next reads this from the source, so it cannot be computed. */
export const maxDuration = 660;

type Result = Run["jobs"][number];
type Status = Run["status"] | Result["status"];

const TONES: Record<Status, Tone> = {
  running: "info",
  ok: "good",
  failed: "danger",
  timed_out: "danger",
  interrupted: "warn",
};

function StatusBadge({ status }: { status: Status }): ReactElement {
  return <Badge tone={TONES[status]}>{status === "ok" ? "OK" : inWords(status)}</Badge>;
}

const COLUMNS: Column<Result>[] = [
  { header: "Job", cell: ({ name }) => <code>{name}</code> },
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  { header: "What it did", cell: ({ summary }) => <p className="console-summary">{summary}</p> },
  {
    header: "Took",
    align: "right",
    cell: ({ durationMs }) => <span className="figure">{formatCount(durationMs)} ms</span>,
  },
];

function RunDetails({ run, isOpen }: { run: Run; isOpen: boolean }): ReactElement {
  return (
    <details open={isOpen}>
      <summary>
        Run {run.id}: {run.onlyJob ?? "all jobs"} <StatusBadge status={run.status} />{" "}
        <span className="count">
          <Time at={run.startedAt} withTime />
        </span>
      </summary>
      <div className="stack-s">
        <p className="soft small">
          Started by {run.startedBy}. {run.status === "running" ? "Reload to follow it." : run.summary}
        </p>
        {run.jobs.length > 0 && <Table caption={`Jobs of run ${run.id}`} columns={COLUMNS} rows={run.jobs} />}
      </div>
    </details>
  );
}

export default async function JobsPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("jobs"), props);
  const { items, total } = await listRuns(view.ctx, view.page);
  const empty = <EmptyState title="No job has run yet">Wait for the schedule, or run them now.</EmptyState>;
  return (
    <>
      <Heading view={view} title="Jobs">
        The scheduled jobs run one after another, and only one run goes at a time.
      </Heading>
      <div className="card measure">
        <ReasonForm action={runNow} submit="Run now">
          <Select
            name="job"
            label="Job"
            hint={`The page waits for the end, at most ${RUN_BUDGET_MS / MINUTE_MS} minutes.`}
          >
            <option value="">All jobs</option>
            {JOB_NAMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </ReasonForm>
      </div>
      <Section title="Runs">
        <Paged {...{ view, total, empty }}>
          {items.map((run, place) => (
            <RunDetails key={run.id} run={run} isOpen={place === 0} />
          ))}
        </Paged>
      </Section>
    </>
  );
}
