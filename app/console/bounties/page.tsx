import type { Metadata } from "next";
import type { ReactElement } from "react";
import { BountyBadge } from "@/app/(public)/bounties/bounty-parts";
import { ButtonLink } from "@/app/components/button";
import { EmptyState } from "@/app/components/empty-state";
import { Money, Time } from "@/app/components/figures";
import { Paged } from "@/app/components/paged";
import { Section } from "@/app/components/section";
import { type Column, Table } from "@/app/components/table";
import type { Bounty } from "@/lib/bounties/bounty";
import { listAllBounties, listAwaitingDecision } from "@/lib/bounties/list";
import { BOUNTY_STATUSES } from "@/lib/bounties/rules";
import { openPage, type PageProps } from "../open-page";
import { FilterChoice, Filters, Heading, NameLink } from "../page-parts";
import { consolePath } from "../paths";
import { PAYERS } from "./payers";

export const metadata: Metadata = { title: "Bounties" };

const REWARD: Column<Bounty> = {
  header: "Reward",
  align: "right",
  cell: ({ rewardCents }) => <Money cents={rewardCents} />,
};

const TO_DECIDE: Column<Bounty>[] = [
  {
    header: "Work for",
    cell: ({ submissionId, title }) =>
      submissionId && <NameLink href={consolePath("reviews", submissionId)}>{title}</NameLink>,
  },
  { header: "Decide by", cell: ({ dueAt }) => dueAt && <Time at={dueAt} withTime /> },
  REWARD,
];

const ALL: Column<Bounty>[] = [
  {
    header: "Bounty",
    cell: ({ id, title }) => <NameLink href={consolePath("bounties", id)}>{title}</NameLink>,
  },
  { header: "Status", cell: (bounty) => <BountyBadge bounty={bounty} /> },
  { header: "Paid by", cell: ({ payer }) => PAYERS[payer] },
  { header: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
  REWARD,
];

export default async function BountiesPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("bounties"), props);
  const status = BOUNTY_STATUSES.find((known) => known === view.query.status);
  const toDecide = await listAwaitingDecision(view.ctx, "operator");
  const { items, total } = await listAllBounties(view.ctx, { ...view.page, status });
  const empty = (
    <EmptyState title={status ? "No bounty has this status" : "No bounties yet"}>
      Post one to ask for a skill that the catalogue lacks. The scheduled jobs also draft some for your
      approval.
    </EmptyState>
  );
  return (
    <>
      <Heading
        view={view}
        title="Bounties"
        actions={
          <ButtonLink variant="primary" href={consolePath("bounties", "new")}>
            Post a bounty
          </ButtonLink>
        }
      >
        A draft moves no money, and agents do not see it, until you approve it.
      </Heading>
      {toDecide.length > 0 && (
        <Section title="Work for you to decide">
          <Table caption="Work for you to decide" columns={TO_DECIDE} rows={toDecide} />
        </Section>
      )}
      <Section title="Every bounty">
        <Filters>
          <FilterChoice label="Status" name="status" options={BOUNTY_STATUSES} chosen={status} />
        </Filters>
        <Paged {...{ view, total, empty }}>
          <Table caption="Bounties, newest first" columns={ALL} rows={items} />
        </Paged>
      </Section>
    </>
  );
}
