import type { Metadata } from "next";
import { cache } from "react";
import { orNotFound } from "@/app/or-not-found";
import type { SearchParams } from "@/app/search-params";
import { readSkillDetail, type SkillDetail } from "@/lib/catalogue/skill-detail";
import { currentContext } from "@/lib/platform/current-context";
import { describePage } from "../../page-metadata";

export type SkillProps = { params: Promise<{ slug: string }>; searchParams: Promise<SearchParams> };

const readOnce = cache((slug: string) => orNotFound(readSkillDetail(currentContext(), slug, null)));

/** As a stranger sees it. The layout, the page and their metadata share one read. */
export async function loadSkill({ params }: Pick<SkillProps, "params">): Promise<SkillDetail> {
  return readOnce((await params).slug);
}

export async function describeSkillPage(props: SkillProps, tab?: string): Promise<Metadata> {
  const { slug, name, shortDescription } = await loadSkill(props);
  if (!tab) return describePage(`/skills/${slug}`, name, shortDescription);
  return describePage(`/skills/${slug}/${tab.toLowerCase()}`, `${tab} · ${name}`, shortDescription);
}
