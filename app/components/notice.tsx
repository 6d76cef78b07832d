import type { ReactElement, ReactNode } from "react";
import type { Tone } from "./badge";

type Props = { tone?: Tone; title?: string; children?: ReactNode };

/** A screen reader announces bad news and good news as they appear. */
const ROLES: Partial<Record<Tone, string>> = { danger: "alert", good: "status" };

export function Notice({ tone = "info", title, children }: Props): ReactElement {
  return (
    <div className="notice" data-tone={tone} role={ROLES[tone]}>
      {title && <strong>{title}</strong>}
      {children}
    </div>
  );
}
