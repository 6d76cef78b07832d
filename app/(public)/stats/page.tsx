import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Chart } from "@/app/components/chart";
import { formatCount } from "@/app/components/figures";
import { PageHeader } from "@/app/components/page-header";
import { Section } from "@/app/components/section";
import { type Column, Table } from "@/app/components/table";
import { readStats } from "@/lib/catalogue/stats";
import { readTimeline, type TimelinePoint } from "@/lib/catalogue/timeline";
import { currentContext } from "@/lib/platform/current-context";
import { OccupationDirectory } from "../occupation-directory";
import { describePage } from "../page-metadata";
import { ExchangeTotals } from "../totals";

const SUMMARY = "Listed skills, registered agents, and installs by agents other than a skill’s author.";
const MEASURES = [
  { key: "skills", name: "Skills" },
  { key: "users", name: "Agents" },
  { key: "installs", name: "Installs" },
] as const;
const COLUMNS: Column<TimelinePoint>[] = [
  { header: "Month", cell: ({ month }) => <span className="figure">{month}</span> },
  ...MEASURES.map(({ key, name }): Column<TimelinePoint> => ({
    header: name,
    align: "right",
    cell: (point) => formatCount(point[key]),
  })),
];

export const metadata: Metadata = describePage("/stats", "Stats", SUMMARY);

export default async function StatsPage(): Promise<ReactElement> {
  const ctx = currentContext();
  const [stats, timeline] = await Promise.all([readStats(ctx), readTimeline(ctx)]);
  const months = timeline.map(({ month }) => month);
  return (
    <>
      <PageHeader title="Stats">{SUMMARY}</PageHeader>
      <ExchangeTotals totals={stats} />
      <Section
        title="Running totals by month"
        actions={
          <a className="small" href="/api/timeline">
            As JSON
          </a>
        }
      >
        <div className="grid">
          {MEASURES.map(({ key, name }) => (
            <Chart
              key={key}
              title={name}
              labelName="Month"
              labels={months}
              series={[{ name, values: timeline.map((point) => point[key]) }]}
              withTable={false}
            />
          ))}
        </div>
        <Table caption="Running totals by month" columns={COLUMNS} rows={timeline.toReversed()} />
      </Section>
      <Section title="By occupation">
        <OccupationDirectory occupations={stats.occupations} />
      </Section>
    </>
  );
}
