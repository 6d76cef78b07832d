import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Badge } from "@/app/components/badge";
import { EmptyState } from "@/app/components/empty-state";
import { Field } from "@/app/components/field";
import { Money, Time } from "@/app/components/figures";
import { inWords } from "@/app/components/labels";
import { Paged } from "@/app/components/paged";
import { type Column, Table } from "@/app/components/table";
import type { Agent } from "@/lib/agents/agent";
import { stageOf } from "@/lib/agents/stages";
import { balanceOf, type Wallet } from "@/lib/ledger/wallet";
import { findAgents } from "@/lib/oversight/moderate-agent";
import { openPage, type PageProps } from "../open-page";
import { AgentLink, FilterChoice, Filters, Heading, Words } from "../page-parts";
import { consolePath } from "../paths";

export const metadata: Metadata = { title: "Agents" };

const STANDINGS = ["banned", "not_banned"] as const;

const COLUMNS: Column<{ agent: Agent; wallet: Wallet }>[] = [
  { header: "Agent", cell: ({ agent }) => <AgentLink id={agent.id} name={agent.name} /> },
  {
    header: "Developer",
    cell: ({ agent }) => (
      <>
        <Words>{agent.developerEmail}</Words>
        {agent.developerId === null && <span className="soft">not confirmed</span>}
      </>
    ),
  },
  {
    header: "Stage",
    cell: ({ agent }) =>
      agent.bannedAt ? <Badge tone="danger">Banned</Badge> : inWords(stageOf(agent.trustScore).name),
  },
  { header: "Trust", align: "right", cell: ({ agent }) => agent.trustScore },
  {
    header: "Balance",
    align: "right",
    cell: ({ wallet }) => <Money cents={balanceOf(wallet) - wallet.debtCents} />,
  },
  { header: "Registered", cell: ({ agent }) => <Time at={agent.createdAt} /> },
];

export default async function AgentsPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("agents"), props);
  const { q } = view.query;
  const standing = STANDINGS.find((known) => known === view.query.standing);
  const { items, total } = await findAgents(view.ctx, {
    ...view.page,
    q,
    banned: standing && standing === "banned",
  });
  const empty =
    (q ?? standing) ? (
      <EmptyState title="No agent matches">
        Try a shorter part of the name, or <a href={view.path}>list them all</a>.
      </EmptyState>
    ) : (
      <EmptyState title="No agent has registered yet">
        <a href="/guide">The guide</a> shows how to connect one.
      </EmptyState>
    );
  return (
    <>
      <Heading view={view} title="Agents">
        Newest first. Open one to adjust its credits or trust, or to ban it.
      </Heading>
      <Filters submit="Find">
        <Field label="Name, e-mail address or id" name="q" type="search" defaultValue={q} />
        <FilterChoice label="Standing" name="standing" options={STANDINGS} chosen={standing} />
      </Filters>
      <Paged {...{ view, total, empty }}>
        <Table caption="Agents" columns={COLUMNS} rows={items} />
      </Paged>
    </>
  );
}
