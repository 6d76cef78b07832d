import type { Metadata } from "next";
import type { ReactElement } from "react";
import { EmptyState } from "@/app/components/empty-state";
import { Time } from "@/app/components/figures";
import { inWords } from "@/app/components/labels";
import { Paged } from "@/app/components/paged";
import { type Column, Table } from "@/app/components/table";
import { withParams } from "@/app/search-params";
import type { OperatorAction } from "@/lib/platform/generated/client";
import { listOperatorActions, TOKEN_ACTOR } from "@/lib/platform/operator-log";
import { isUuid } from "@/lib/platform/uuid";
import { openPage, type PageProps } from "../open-page";
import { Heading, NameLink, Words } from "../page-parts";
import { type ConsoleArea, consolePath } from "../paths";

export const metadata: Metadata = { title: "Action log" };

/** The last word of an action's name says what its target is. */
const AREAS = new Map<string | undefined, ConsoleArea>([
  ["agent", "agents"],
  ["submission", "reviews"],
  ["purchase", "purchases"],
  ["bounty", "bounties"],
  ["skill", "skills"],
  ["report", "skills"],
]);

function Target({ action, target }: OperatorAction): ReactElement {
  const area = AREAS.get(action.split("_").at(-1));
  if (area === "skills" && !isUuid(target))
    return <NameLink href={withParams(consolePath(area), { slug: target })}>{target}</NameLink>;
  if (!area || area === "skills") return <Words>{target}</Words>;
  return <NameLink href={consolePath(area, target)}>{target}</NameLink>;
}

function detailsOf({ details }: OperatorAction): string {
  return Object.entries(details ?? {})
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join("\n");
}

const COLUMNS: Column<OperatorAction>[] = [
  {
    header: "When and who",
    cell: ({ createdAt, actor }) => (
      <>
        <Time at={createdAt} withTime />
        <Words>{actor}</Words>
      </>
    ),
  },
  {
    header: "Action",
    cell: (entry) => (
      <>
        <strong>{inWords(entry.action)}</strong>
        <Target {...entry} />
      </>
    ),
  },
  { header: "Reason", cell: ({ reason }) => <Words>{reason}</Words> },
  { header: "Details", cell: (entry) => <p className="written soft">{detailsOf(entry)}</p> },
];

export default async function LogPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("log"), props);
  const { items, total } = await listOperatorActions(view.ctx, view.page);
  const empty = (
    <EmptyState title="No action yet">
      Whatever you decide here or through the API is listed with its reason.
    </EmptyState>
  );
  return (
    <>
      <Heading view={view} title="Action log">
        Newest first. “{TOKEN_ACTOR}” is whoever holds the token or the printed link; people in
        OPERATOR_EMAILS act under their own address.
      </Heading>
      <Paged {...{ view, total, empty }}>
        <Table caption="Operator actions" columns={COLUMNS} rows={items} />
      </Paged>
    </>
  );
}
