import type { ReactElement, ReactNode } from "react";

type Props = { title: string; id?: string; actions?: ReactNode; card?: boolean; children: ReactNode };

export function Section({ title, id, actions, card = false, children }: Props): ReactElement {
  return (
    <section id={id} className={card ? "stack card" : "stack"}>
      <div className="row spread">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
