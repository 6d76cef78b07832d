import type { ReactElement, ReactNode } from "react";

export function Stats({ children }: { children: ReactNode }): ReactElement {
  return <dl className="stats">{children}</dl>;
}

/** One figure within `Stats`. */
export function Stat({
  label,
  note,
  children,
}: {
  label: string;
  note?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="stat">
      <dt className="eyebrow">{label}</dt>
      <dd className="stat-value">{children}</dd>
      {note && <dd className="soft small">{note}</dd>}
    </div>
  );
}
