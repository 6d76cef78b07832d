import type { ReactElement, ReactNode } from "react";
import { PageHeader } from "./page-header";

type Props = { title: string; children: ReactNode };

/** A whole page that asks or tells one thing. */
export function PromptCard({ title, children }: Props): ReactElement {
  return (
    <div className="narrow card stack">
      <PageHeader title={title} />
      {children}
    </div>
  );
}
