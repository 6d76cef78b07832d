import type { ReactElement, ReactNode } from "react";
import type { PageRequest } from "@/lib/platform/page";
import { Pagination } from "./pagination";

export type ListView = { page: PageRequest; hrefOf: (pageNumber: number) => string };
type Props = { view: ListView; total: number; empty: ReactNode; children: ReactNode };

/** One page of a list and the links to the others, or `empty` if there is no list. */
export function Paged({ view, total, empty, children }: Props): ReactElement {
  if (total === 0) return <>{empty}</>;
  return (
    <div className="stack">
      {view.page.offset < total && children}
      <Pagination {...view.page} total={total} hrefOf={view.hrefOf} />
    </div>
  );
}
