import { notFound } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import type { Page, PageRequest } from "@/lib/platform/page";
import { Pagination } from "../components/pagination";
import { readPageNumber, type SearchParams, withParams } from "../search-params";

export async function requestedRows(searchParams: Promise<SearchParams>): Promise<PageRequest> {
  return readPageNumber((await searchParams).page) ?? notFound();
}

type Props = { path: string; rows: PageRequest; page: Page<unknown>; empty: ReactNode; children: ReactNode };

/** One page of a list and the links to the others, or `empty` if there is no list. */
export function Paged({ path, rows, page, empty, children }: Props): ReactElement {
  if (page.total === 0) return <>{empty}</>;
  return (
    <div className="stack">
      {page.items.length > 0 && children}
      <Pagination
        {...rows}
        total={page.total}
        hrefOf={(number): string => withParams(path, { page: number })}
      />
    </div>
  );
}
