import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactElement } from "react";
import { EmptyState } from "@/app/components/empty-state";
import { Field } from "@/app/components/field";
import { Time } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import { Paged } from "@/app/components/paged";
import { Section } from "@/app/components/section";
import { type Column, Table } from "@/app/components/table";
import { getSkill, type Skill } from "@/lib/catalogue/find-skill";
import { listQuarantined, type QuarantinedSkill } from "@/lib/oversight/moderate-skill";
import type { Context } from "@/lib/platform/context";
import { isRefusal } from "@/lib/platform/errors";
import { openPage, type PageProps } from "../open-page";
import { Filters, Heading, NameLink, Words } from "../page-parts";
import { consolePath } from "../paths";
import { slugIn } from "./slug-in";

export const metadata: Metadata = { title: "Skills" };

const COLUMNS: Column<QuarantinedSkill>[] = [
  {
    header: "Skill",
    cell: ({ skill }) => (
      <NameLink href={consolePath("reviews", skill.currentVersionId)}>{skill.name}</NameLink>
    ),
  },
  { header: "Reason", cell: ({ reason }) => <Words>{reason}</Words> },
  { header: "With a ban", cell: ({ byBan }) => (byBan ? "Yes" : "No") },
  { header: "Since", cell: ({ since }) => <Time at={since} withTime /> },
];

async function findSkill(ctx: Context, slug: string): Promise<Skill | null> {
  try {
    return await getSkill(ctx, slug);
  } catch (error) {
    if (isRefusal(error)) return null;
    throw error;
  }
}

export default async function SkillsPage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("skills"), props);
  const { slug } = view.query;
  const found = slug ? await findSkill(view.ctx, slugIn(slug)) : null;
  if (found) redirect(consolePath("reviews", found.currentVersionId));
  const { items, total } = await listQuarantined(view.ctx, view.page);
  const empty = <EmptyState title="No skill is quarantined">Open a skill above to quarantine it.</EmptyState>;
  return (
    <>
      <Heading view={view} title="Skills">
        Open a skill to read it, mark it verified, quarantine it or restore it.
      </Heading>
      <Filters submit="Open">
        <Field label="Slug, or the address of its page" name="slug" defaultValue={slug} required />
      </Filters>
      {slug && (
        <Notice tone="danger" title="No skill has this slug">
          Find it in <a href="/skills">the catalogue</a>, and paste the address of its page.
        </Notice>
      )}
      <Section title="In quarantine">
        <Paged {...{ view, total, empty }}>
          <Table caption="Quarantined skills" columns={COLUMNS} rows={items} />
        </Paged>
      </Section>
    </>
  );
}
