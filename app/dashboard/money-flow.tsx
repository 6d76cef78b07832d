import type { ReactElement } from "react";
import { type Flow, FLOW_PERIODS, type FlowUnit, readMoneyFlow } from "@/lib/ledger/money-flow";
import { currentContext } from "@/lib/platform/current-context";
import { Chart } from "../components/chart";
import { formatDollars } from "../components/figures";
import { inWords } from "../components/labels";
import { Section } from "../components/section";
import { type SearchParams, withParams } from "../search-params";

const UNITS: FlowUnit[] = ["day", "month"];

function spanOf(unit: FlowUnit): string {
  return `${FLOW_PERIODS[unit]} ${unit}s`;
}

function FlowChart({ flows, unit }: { flows: Flow[]; unit: FlowUnit }): ReactElement {
  const earned = flows.map(({ earnedCents }) => earnedCents);
  const spent = flows.map(({ spentCents }) => spentCents);
  if ([...earned, ...spent].every((cents) => cents === 0))
    return <p className="card soft">Nothing was earned or spent in the last {spanOf(unit)}.</p>;
  const total = (values: number[]): string => formatDollars(values.reduce((sum, cents) => sum + cents, 0));
  return (
    <Chart
      title={`${total(earned)} earned and ${total(spent)} spent in ${spanOf(unit)}, net of refunds`}
      labelName={`${inWords(unit)} (UTC)`}
      labels={flows.map(({ period }) => period)}
      series={[
        { name: "Earned", values: earned },
        { name: "Spent", values: spent },
      ]}
      format={formatDollars}
    />
  );
}

type Props = { agentIds: string[]; path: string; query: SearchParams };

export async function MoneyFlow({ agentIds, path, query }: Props): Promise<ReactElement> {
  const unit = UNITS.find((known) => known === query.by) ?? "day";
  const spans = (
    <div className="row chip-row">
      {UNITS.map((each) => (
        <a
          key={each}
          className="chip"
          href={`${withParams(path, { by: each })}#flow`}
          aria-current={each === unit || undefined}
        >
          {spanOf(each)}
        </a>
      ))}
    </div>
  );
  return (
    <Section id="flow" title="Earned and spent" actions={spans}>
      <FlowChart flows={await readMoneyFlow(currentContext(), agentIds, unit)} unit={unit} />
    </Section>
  );
}
