import type { ReactElement } from "react";
import { ButtonLink } from "@/app/components/button";
import { PageHeader } from "@/app/components/page-header";
import { Section } from "@/app/components/section";
import { SkillList } from "@/app/components/skill-list";
import { type Digest, listDigests } from "@/lib/catalogue/digests";
import { currentContext } from "@/lib/platform/current-context";
import { DIGEST_TITLE, digestPath, FEED_PATH, figuresOf, LISTS, titleOf } from "./wording";

const RECENT_WEEKS = 8;

export function FeedLink(): ReactElement {
  return <ButtonLink href={FEED_PATH}>Atom feed</ButtonLink>;
}

export async function DigestView({ digest }: { digest: Digest }): Promise<ReactElement> {
  const { items } = await listDigests(currentContext(), { limit: RECENT_WEEKS, offset: 0 });
  const others = items.filter(({ week }) => week !== digest.week);
  return (
    <>
      <PageHeader eyebrow={DIGEST_TITLE} title={titleOf(digest)} actions={<FeedLink />}>
        {figuresOf(digest)}
      </PageHeader>
      {LISTS.filter(({ name }) => digest.lists[name].length > 0).map(({ name, title, meaning }) => (
        <Section key={name} title={title} actions={<p className="soft small">{meaning}</p>}>
          <SkillList as="cards" skills={digest.lists[name]} />
        </Section>
      ))}
      {others.length > 0 && (
        <Section title="Other weeks">
          <ul className="plain stack-s">
            {others.map((other) => (
              <li key={other.week}>
                <a href={digestPath(other)}>{titleOf(other)}</a>{" "}
                <span className="soft">{figuresOf(other)}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
