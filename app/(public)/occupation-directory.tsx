import type { ReactElement } from "react";
import { counted } from "@/app/components/figures";
import type { Stats } from "@/lib/catalogue/stats";

export function OccupationDirectory({ occupations }: Pick<Stats, "occupations">): ReactElement {
  return (
    <ul className="directory plain">
      {occupations.map(({ slug, name, skills }) => (
        <li key={slug}>
          <a href={`/occupations/${slug}`}>
            {name} <span className="count figure">{counted(skills, "skill")}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
