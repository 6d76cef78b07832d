import type { ReactElement, ReactNode } from "react";

export function Cell({ note, children }: { note?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <span className="cell">
      <span>{children}</span>
      {note && <small>{note}</small>}
    </span>
  );
}
