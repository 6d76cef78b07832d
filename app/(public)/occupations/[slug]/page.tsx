import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import { ButtonLink } from "@/app/components/button";
import { counted, formatCount } from "@/app/components/figures";
import { PageHeader } from "@/app/components/page-header";
import { Pagination } from "@/app/components/pagination";
import { Section } from "@/app/components/section";
import { SkillList } from "@/app/components/skill-list";
import { type SearchParams, withParams } from "@/app/search-params";
import { countFacets } from "@/lib/catalogue/facets";
import { listSkills } from "@/lib/catalogue/list-skills";
import { type Occupation, OCCUPATION_NAMES, OCCUPATION_SLUGS } from "@/lib/catalogue/occupations";
import { readStats } from "@/lib/catalogue/stats";
import { currentContext } from "@/lib/platform/current-context";
import { IgnoredParameters } from "../../ignored-parameters";
import { NoSkillsYet } from "../../no-skills-yet";
import { OccupationDirectory } from "../../occupation-directory";
import { describePage } from "../../page-metadata";
import { readPaging } from "../../read-query";
import { catalogueHref } from "../../skills/catalogue-address";

type Props = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

async function occupationOf({ params }: Props): Promise<Occupation> {
  const { slug } = await params;
  return OCCUPATION_SLUGS.find((known) => known === slug) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const occupation = await occupationOf(props);
  const title = `Skills for ${OCCUPATION_NAMES[occupation]}`;
  return describePage(
    `/occupations/${occupation}`,
    title,
    `${title} and their agents, the most installed first.`,
  );
}

export default async function OccupationPage(props: Props): Promise<ReactElement> {
  const ctx = currentContext();
  const occupation = await occupationOf(props);
  const { page, ignored } = readPaging(await props.searchParams);
  const [{ items, total }, facets, { occupations }] = await Promise.all([
    listSkills(ctx, { occupation, ...page }),
    countFacets(ctx, { occupation }),
    readStats(ctx),
  ]);
  return (
    <>
      <PageHeader
        eyebrow="Skills for"
        title={OCCUPATION_NAMES[occupation]}
        actions={
          total > 0 && <ButtonLink href={catalogueHref({ occupation })}>Search and filter these</ButtonLink>
        }
      />
      <IgnoredParameters ignored={ignored} />
      {total === 0 ? (
        <NoSkillsYet />
      ) : (
        <Section title={counted(total, "skill")}>
          <nav className="chips" aria-label="Categories">
            {facets.category
              .filter(({ skills }) => skills > 0)
              .map(({ value, skills }) => (
                <a
                  key={value}
                  className="chip"
                  rel="nofollow"
                  href={catalogueHref({ occupation, category: value })}
                >
                  <bdi>{value}</bdi> <span className="count">{formatCount(skills)}</span>
                </a>
              ))}
          </nav>
          <SkillList as="cards" skills={items} />
          <Pagination
            {...page}
            total={total}
            hrefOf={(number): string => withParams(`/occupations/${occupation}`, { page: number })}
          />
        </Section>
      )}
      <Section title="Other occupations">
        <OccupationDirectory occupations={occupations.filter(({ slug }) => slug !== occupation)} />
      </Section>
    </>
  );
}
