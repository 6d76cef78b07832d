import type { ReactElement } from "react";
import { writtenIn } from "@/app/components/written";
import type { SkillDetail } from "@/lib/catalogue/skill-detail";

/** A longer one would push the install command off the first screen. */
const MOST_SHOWN = { characters: 450, lines: 6 } as const;

export function Description({
  skill: { description, shortDescription },
}: {
  skill: SkillDetail;
}): ReactElement {
  const whole = (
    <p className="written soft measure" {...writtenIn(description)}>
      {description}
    </p>
  );
  if (description.length <= MOST_SHOWN.characters && description.split("\n").length <= MOST_SHOWN.lines)
    return whole;
  return (
    <div className="abridged">
      <p className="written soft measure" {...writtenIn(description)}>
        {shortDescription}
      </p>
      <details>
        <summary className="small">The whole description</summary>
        {whole}
      </details>
    </div>
  );
}
