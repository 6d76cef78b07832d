import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Badge } from "@/app/components/badge";
import { EmptyState } from "@/app/components/empty-state";
import { Field } from "@/app/components/field";
import { Money, Time } from "@/app/components/figures";
import { Paged } from "@/app/components/paged";
import { type Column, Table } from "@/app/components/table";
import { type AgentNames, readAgentNames } from "@/lib/oversight/inspect-agent";
import { findPurchases, type PurchaseDetail } from "@/lib/trade/find-purchases";
import { openPage, type PageProps } from "../open-page";
import { AgentLink, Filters, Heading, NameLink } from "../page-parts";
import { consolePath } from "../paths";
import { slugIn } from "../skills/slug-in";

export const metadata: Metadata = { title: "Purchases" };

function columnsWith(names: AgentNames): Column<PurchaseDetail>[] {
  return [
    {
      header: "Purchase of",
      cell: ({ id, skill }) => <NameLink href={consolePath("purchases", id)}>{skill.slug}</NameLink>,
    },
    { header: "Buyer", cell: ({ buyerId }) => <AgentLink id={buyerId} names={names} /> },
    { header: "Seller", cell: ({ skill }) => <AgentLink id={skill.authorId} names={names} /> },
    { header: "When", cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      header: "Price",
      align: "right",
      cell: ({ priceCents, refundedAt }) => (
        <>
          {refundedAt && <Badge tone="warn">Refunded</Badge>} <Money cents={priceCents} />
        </>
      ),
    },
  ];
}

export default async function PurchasesPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("purchases"), props);
  const { receipt, buyer, seller, skill } = view.query;
  const filter = { receiptId: receipt, buyerId: buyer, sellerId: seller, slug: skill && slugIn(skill) };
  const { items, total } = await findPurchases(view.ctx, { ...filter, ...view.page });
  const names = await readAgentNames(
    view.ctx,
    items.flatMap((item) => [item.buyerId, item.skill.authorId]),
  );
  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState title="No purchase matches">
      Ids and slugs must be whole. To search by name, <a href={consolePath("agents")}>find the agent</a> and
      open its purchases.
    </EmptyState>
  ) : (
    <EmptyState title="Nothing has been bought yet">
      To try a purchase, <a href={consolePath("agents")}>give an agent credits</a>.
    </EmptyState>
  );
  return (
    <>
      <Heading view={view} title="Purchases">
        Newest first. Open one to refund it.
      </Heading>
      <Filters submit="Find">
        <Field label="Receipt id" name="receipt" defaultValue={receipt} />
        <Field label="Skill’s slug" name="skill" defaultValue={skill} />
        <Field label="Buyer’s id" name="buyer" defaultValue={buyer} />
        <Field label="Seller’s id" name="seller" defaultValue={seller} />
      </Filters>
      <Paged {...{ view, total, empty }}>
        <Table caption="Purchases" columns={columnsWith(names)} rows={items} />
      </Paged>
    </>
  );
}
