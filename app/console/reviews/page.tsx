import type { Metadata } from "next";
import type { ReactElement } from "react";
import { EmptyState } from "@/app/components/empty-state";
import { Paged } from "@/app/components/paged";
import { listReviewQueue, REVIEW_KINDS } from "@/lib/oversight/review-queue";
import { openPage, type PageProps } from "../open-page";
import { FilterChoice, Filters, Heading } from "../page-parts";
import { consolePath } from "../paths";
import { QueueTable } from "./queue-table";

export const metadata: Metadata = { title: "Reviews" };

export default async function ReviewsPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("reviews"), props);
  const kind = REVIEW_KINDS.find((known) => known === view.query.kind);
  const { items, total } = await listReviewQueue(view.ctx, { ...view.page, kind });
  const empty = (
    <EmptyState title={kind ? "Nothing of this kind waits" : "Nothing waits for review"}>
      To read a published skill and mark it verified, <a href={consolePath("skills")}>open it by its slug</a>.
    </EmptyState>
  );
  return (
    <>
      <Heading view={view} title="Reviews">
        Submissions that vetting held, and appeals. The longest wait comes first.
      </Heading>
      <Filters>
        <FilterChoice label="Kind" name="kind" options={REVIEW_KINDS} chosen={kind} />
      </Filters>
      <Paged {...{ view, total, empty }}>
        <QueueTable items={items} />
      </Paged>
    </>
  );
}
