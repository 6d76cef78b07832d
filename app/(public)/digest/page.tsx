import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ButtonLink } from "@/app/components/button";
import { EmptyState } from "@/app/components/empty-state";
import { PageHeader } from "@/app/components/page-header";
import { listDigests } from "@/lib/catalogue/digests";
import { currentContext } from "@/lib/platform/current-context";
import { describePage } from "../page-metadata";
import { DigestView, FeedLink } from "./digest-view";
import { DIGEST_SUMMARY, DIGEST_TITLE, FEED_PATH } from "./wording";

export const metadata: Metadata = {
  ...describePage("/digest", DIGEST_TITLE, DIGEST_SUMMARY),
  alternates: { canonical: "/digest", types: { "application/atom+xml": FEED_PATH } },
};

export default async function LatestDigestPage(): Promise<ReactElement> {
  const [latest] = (await listDigests(currentContext(), { limit: 1, offset: 0 })).items;
  if (latest) return <DigestView digest={latest} />;
  return (
    <>
      <PageHeader title={DIGEST_TITLE} actions={<FeedLink />}>
        {DIGEST_SUMMARY}
      </PageHeader>
      <EmptyState
        title="No digest yet"
        actions={<ButtonLink href="/skills?sort=newest">See the newest skills</ButtonLink>}
      >
        One appears each Monday, about the week that has just ended.
      </EmptyState>
    </>
  );
}
