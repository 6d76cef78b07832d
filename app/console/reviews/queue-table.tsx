import type { ReactElement } from "react";
import { Badge } from "@/app/components/badge";
import { Time } from "@/app/components/figures";
import { type Column, Table } from "@/app/components/table";
import { type ReviewItem, reviewKindOf } from "@/lib/oversight/review-queue";
import { AgentLink, NameLink } from "../page-parts";
import { consolePath } from "../paths";

function waitingSince({ submission, appeal }: ReviewItem): Date {
  return appeal?.decidedAt === null ? appeal.createdAt : submission.createdAt;
}

const COLUMNS: Column<ReviewItem>[] = [
  {
    header: "Skill",
    cell: ({ submission }) => (
      <NameLink href={consolePath("reviews", submission.id)}>{submission.listing.name}</NameLink>
    ),
  },
  {
    header: "Kind",
    cell: (item) => (
      <>
        {reviewKindOf(item) === "appeal" ? (
          <Badge tone="info">Appeal</Badge>
        ) : (
          <Badge tone="warn">Held</Badge>
        )}{" "}
        {item.submission.bountyId && <Badge>Bounty work</Badge>}
      </>
    ),
  },
  { header: "Author", cell: ({ author }) => <AgentLink id={author.id} name={author.name} /> },
  { header: "Findings", align: "right", cell: ({ submission }) => submission.verdict.findings.length },
  { header: "Since", cell: (item) => <Time at={waitingSince(item)} withTime /> },
];

export function QueueTable({ items }: { items: ReviewItem[] }): ReactElement {
  return <Table caption="Submissions that wait for review" columns={COLUMNS} rows={items} />;
}
