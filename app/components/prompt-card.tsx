import type { ReactElement, ReactNode } from "react";
import { PageHeader } from "./page-header";

type Props = { title: string; eyebrow?: string; children: ReactNode };

/** A whole page that asks or tells one thing. */
export function PromptCard({ title, eyebrow, children }: Props): ReactElement {
  return (
    <div className="narrow card stack">
      <PageHeader {...{ title, eyebrow }} />
      {children}
    </div>
  );
}
