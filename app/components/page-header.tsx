import type { ReactElement, ReactNode } from "react";

type Props = { title: ReactNode; eyebrow?: ReactNode; actions?: ReactNode; children?: ReactNode };

/** The page's one h1. The children are a sentence below it. */
export function PageHeader({ title, eyebrow, actions, children }: Props): ReactElement {
  return (
    <div className="page-header">
      <div className="stack-s">
        {eyebrow && <p className="eyebrow">{eyebrow}</p>}
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {children && <p className="lead">{children}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
