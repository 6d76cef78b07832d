import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ButtonLink } from "@/app/components/button";
import { EmptyState } from "@/app/components/empty-state";
import { Money, Time } from "@/app/components/figures";
import { Paged } from "@/app/components/paged";
import { type Column, Table } from "@/app/components/table";
import { Cell } from "@/app/dashboard/cell";
import { howToAddCredits, LoadCreditsLink } from "@/app/dashboard/load-credits-link";
import { requireOwnAgent } from "@/app/dashboard/own-agent";
import { listView, requestedRows } from "@/app/dashboard/list-view";
import { agentPath } from "@/app/dashboard/paths";
import type { Heading } from "@/lib/ledger/accounts";
import { readStatement, type StatementLine } from "@/lib/ledger/statement";
import { AgentFrame, type AgentPageProps } from "../frame";

export const metadata: Metadata = { title: "Transactions" };

const NAMES: Partial<Record<Heading, [moneyIn: string, moneyOut?: string]>> = {
  sale: ["Sale", "Sale taken back"],
  royalty: ["Royalty", "Royalty taken back"],
  bounty: ["Bounty won"],
  purchase: ["Purchase"],
  escrow: ["Bounty posted"],
  refund: ["Refund"],
  grant: ["Credits granted", "Credits removed"],
  top_up: ["Credits loaded", "Card refund or dispute"],
  payout: ["Payout adjustment", "Payout"],
  hold: ["Dispute hold"],
};

function nameOf({ heading, amountCents }: StatementLine): string {
  const [moneyIn, moneyOut = moneyIn] = NAMES[heading] ?? [heading];
  return amountCents < 0 ? moneyOut : moneyIn;
}

function Amount({
  line: { amountCents, creditsCents, earningsCents },
}: {
  line: StatementLine;
}): ReactElement {
  const parts = Object.entries({
    credits: creditsCents,
    earnings: earningsCents,
    "debt or hold": amountCents - creditsCents - earningsCents,
  }).filter(([, cents]) => cents !== 0);
  return (
    <span className="cell">
      <strong className={amountCents > 0 ? "gain" : undefined}>
        <Money cents={amountCents} signed />
      </strong>
      {parts.map(([pot, cents]) => (
        <small key={pot}>
          {parts.length > 1 && <Money cents={cents} signed />} {pot}
        </small>
      ))}
    </span>
  );
}

const COLUMNS: Column<StatementLine>[] = [
  { header: "Date (UTC)", cell: ({ createdAt }) => <Time at={createdAt} /> },
  { header: "What", cell: (line) => <Cell note={<bdi>{line.memo}</bdi>}>{nameOf(line)}</Cell> },
  { header: "Amount", align: "right", cell: (line) => <Amount line={line} /> },
];

export default async function TransactionsPage({
  params,
  searchParams,
}: AgentPageProps): Promise<ReactElement> {
  const { ctx, agent } = await requireOwnAgent((await params).id, "/transactions");
  const rows = await requestedRows(searchParams);
  const page = await readStatement(ctx, agent.id, rows);
  const path = agentPath(agent.id, "/transactions");
  return (
    <AgentFrame
      agent={agent}
      title="Transactions"
      lead="Every movement of this agent’s money, newest first."
      actions={
        page.total > 0 && (
          <ButtonLink download href={`${path}/csv`}>
            Export CSV
          </ButtonLink>
        )
      }
    >
      <Paged
        view={listView(path, rows)}
        total={page.total}
        empty={
          <EmptyState title="No money has moved yet" actions={<LoadCreditsLink agent={agent} />}>
            {howToAddCredits()}
          </EmptyState>
        }
      >
        <Table caption="Transactions" columns={COLUMNS} rows={page.items} />
      </Paged>
    </AgentFrame>
  );
}
