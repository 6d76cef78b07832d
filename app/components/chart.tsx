import type { ReactElement } from "react";
import { formatCount } from "./figures";
import { type Column, Table } from "./table";

/** `values` has one number, not below zero, for each of the chart's labels. */
export type Series = { name: string; values: number[] };

type Props = {
  title: string;
  /** What a label is: "Month", "Day". */
  labelName: string;
  labels: string[];
  series: [Series] | [Series, Series];
  format?: (value: number) => string;
  /** False where the page shows the same numbers in a table of its own. */
  withTable?: boolean;
};

const HEIGHT = 100;
/** The part of each label's slot that its bars fill. */
const BAR_SHARE = 0.76;
/** With fewer slots than this, a young exchange's one bar would fill the chart. */
const FEWEST_SLOTS = 6;

function Bars({
  title,
  labels,
  series,
  format,
  highest,
}: Required<Pick<Props, "title" | "labels" | "series" | "format">> & { highest: number }): ReactElement {
  const slots = Math.max(labels.length, FEWEST_SLOTS);
  const width = BAR_SHARE / series.length;
  const firstX = slots - labels.length + (1 - BAR_SHARE) / 2;
  return (
    <svg
      role="img"
      aria-label={`${title}, as a bar chart`}
      viewBox={`0 0 ${slots} ${HEIGHT}`}
      preserveAspectRatio="none"
    >
      {series.map(({ name, values }, place) => (
        <g key={name} data-series={place}>
          {labels.map((label, slot) => {
            const value = values[slot] ?? 0;
            const height = value > 0 ? Math.max(1, (HEIGHT * value) / highest) : 0;
            return (
              <rect
                key={label}
                x={firstX + slot + place * width}
                y={HEIGHT - height}
                width={width}
                height={height}
              >
                <title>{`${name}, ${label}: ${format(value)}`}</title>
              </rect>
            );
          })}
        </g>
      ))}
    </svg>
  );
}

/** Bars from zero, drawn on the server, with the same numbers as a table. */
export function Chart({
  title,
  labelName,
  labels,
  series,
  format = formatCount,
  withTable = true,
}: Props): ReactElement {
  const highest = Math.max(0, ...series.flatMap(({ values }) => values));
  const columns: Column<number>[] = [
    { header: labelName, cell: (slot) => labels[slot] },
    ...series.map(({ name, values }): Column<number> => ({
      header: name,
      align: "right",
      cell: (slot) => format(values[slot] ?? 0),
    })),
  ];
  return (
    <figure className="chart card stack-s">
      <figcaption className="row spread">
        <strong>{title}</strong>
        {series.length > 1 && (
          <span className="row small">
            {series.map(({ name }, place) => (
              <span key={name} className="chart-key" data-series={place}>
                {name}
              </span>
            ))}
          </span>
        )}
      </figcaption>
      <p className="count">{format(highest)}</p>
      <Bars {...{ title, labels, series, format, highest }} />
      <p className="row spread count">
        <span>{labels.length >= FEWEST_SLOTS && labels[0]}</span>
        <span>
          {labels.length > 1 && labels.length < FEWEST_SLOTS && `${labels[0] ?? ""} to `}
          {labels.at(-1)}
        </span>
      </p>
      {withTable && (
        <details>
          <summary className="small">Show as a table</summary>
          <Table caption={title} columns={columns} rows={[...labels.keys()]} />
        </details>
      )}
    </figure>
  );
}
