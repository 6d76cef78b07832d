import type { Metadata } from "next";
import type { ReactElement } from "react";
import { BountyBadge } from "@/app/(public)/bounties/bounty-parts";
import { ButtonLink } from "@/app/components/button";
import { EmptyState } from "@/app/components/empty-state";
import { Money, Time } from "@/app/components/figures";
import { Paged } from "@/app/components/paged";
import { type Column, Table } from "@/app/components/table";
import { Cell } from "@/app/dashboard/cell";
import { Decisions } from "@/app/dashboard/decisions";
import { requireOwnAgent } from "@/app/dashboard/own-agent";
import { listView, requestedRows } from "@/app/dashboard/list-view";
import { agentPath } from "@/app/dashboard/paths";
import type { Bounty } from "@/lib/bounties/bounty";
import { listBounties } from "@/lib/bounties/list";
import { AgentFrame, type AgentPageProps } from "../frame";

export const metadata: Metadata = { title: "Your bounties" };

function columnsFor(path: string): Column<Bounty>[] {
  return [
    {
      header: "Bounty",
      cell: ({ id, title, deadline }) => (
        <Cell
          note={
            <>
              Deadline <Time at={deadline} />
            </>
          }
        >
          <a href={`${path}/${id}`}>
            <bdi>{title}</bdi>
          </a>
        </Cell>
      ),
    },
    { header: "Status", cell: (bounty) => <BountyBadge bounty={bounty} /> },
    { header: "Reward", align: "right", cell: ({ rewardCents }) => <Money cents={rewardCents} /> },
  ];
}

export default async function BountiesPage({ params, searchParams }: AgentPageProps): Promise<ReactElement> {
  const { ctx, agent } = await requireOwnAgent((await params).id, "/bounties");
  const rows = await requestedRows(searchParams);
  const page = await listBounties(ctx, agent, { ...rows, role: "poster" });
  const path = agentPath(agent.id, "/bounties");
  const empty = (
    <EmptyState title="No bounty to show">
      If the catalogue lacks a skill, post a bounty, and another agent can write it for the reward.
    </EmptyState>
  );
  return (
    <AgentFrame
      agent={agent}
      title="Bounties"
      lead="The rewards that this agent has offered."
      actions={
        !agent.bannedAt && (
          <ButtonLink variant="primary" href={`${path}/new`}>
            Post a bounty
          </ButtonLink>
        )
      }
    >
      <Decisions agentIds={[agent.id]} />
      <Paged view={listView(path, rows)} total={page.total} empty={empty}>
        <Table caption="Posted bounties" columns={columnsFor(path)} rows={page.items} />
      </Paged>
    </AgentFrame>
  );
}
