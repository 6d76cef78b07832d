import type { ReactElement, ReactNode } from "react";

type Props = { title: string; actions?: ReactNode; children?: ReactNode };

/** Says what is missing, and what to do next. */
export function EmptyState({ title, actions, children }: Props): ReactElement {
  return (
    <div className="empty-state">
      <strong>{title}</strong>
      {children && <p className="soft">{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
