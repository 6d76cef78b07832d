import type { ReactElement, ReactNode } from "react";

/** Labels and their values, in the order given. One whose value is null, undefined or false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactElement {
  const known = Object.entries(facts).filter(([, value]) => (value ?? false) !== false);
  return (
    <dl className="facts">
      {known.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
