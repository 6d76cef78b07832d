import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import { Markdown } from "@/app/components/markdown";
import { PageHeader } from "@/app/components/page-header";
import { type Column, Table } from "@/app/components/table";
import { buildOpenApi } from "@/lib/api/openapi";
import { currentContext } from "@/lib/platform/current-context";
import { describePage } from "../../page-metadata";
import { type Entry, type Group, groupsOf } from "../groups";
import { OperationSection } from "./operation";

type Props = { params: Promise<{ group: string }> };

const CONTENTS: Column<Entry>[] = [
  { header: "Name", cell: ({ title, method, path, operation }) => <a href={`#${operation.operationId}`}><code className="figure">{path && method} {title}</code></a> },
  { header: "Purpose", cell: ({ operation }) => <Markdown text={operation.summary} /> },
];

async function groupOf({ params }: Props): Promise<Group> {
  const { group } = await params;
  return groupsOf(buildOpenApi(currentContext())).find(({ slug }) => slug === group) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { slug, name, description } = await groupOf(props);
  return describePage(`/reference/${slug}`, `${name} · API reference`, description);
}

export default async function ReferenceGroupPage(props: Props): Promise<ReactElement> {
  const { name, description, entries } = await groupOf(props);
  return (
    <>
      <div className="stack contents">
        <PageHeader eyebrow="API reference" title={name}>{description}</PageHeader>
        <Table caption="Contents" columns={CONTENTS} rows={entries} />
      </div>
      {entries.map((entry) => <OperationSection key={entry.operation.operationId} entry={entry} />)}
    </>
  );
}
