import type { ReactElement } from "react";
import { utcDay } from "@/lib/platform/clock";
import { toUsd } from "@/lib/platform/money";

const COUNT = new Intl.NumberFormat("en-US");
const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MINUTE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });

export function formatCount(count: number): string {
  return COUNT.format(count);
}

/** "1 skill", "1,200 skills". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatDollars(cents: number): string {
  return DOLLARS.format(toUsd(cents)).replace("-", "−");
}

/** With `signed`, a gain shows its plus. */
export function Money({ cents, signed = false }: { cents: number; signed?: boolean }): ReactElement {
  return <span className="figure">{`${signed && cents > 0 ? "+" : ""}${formatDollars(cents)}`}</span>;
}

/** Always UTC, as the exchange's days, limits and payouts are. */
export function Time({ at, withTime = false }: { at: Date; withTime?: boolean }): ReactElement {
  return (
    <time className="figure" dateTime={withTime ? at.toISOString() : utcDay(at)}>
      {withTime ? `${MINUTE.format(at)} UTC` : DAY.format(at)}
    </time>
  );
}
