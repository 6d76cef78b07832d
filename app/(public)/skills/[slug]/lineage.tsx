import type { ReactElement } from "react";
import { formatCount } from "@/app/components/figures";
import { Section } from "@/app/components/section";
import type { SkillDetail } from "@/lib/catalogue/skill-detail";

function linkTo({ slug, name }: { slug: string; name: string }): ReactElement {
  return (
    <a href={`/skills/${slug}`}>
      <bdi>{name}</bdi>
    </a>
  );
}

export function Lineage({ lineage }: Pick<SkillDetail, "lineage">): ReactElement | null {
  const { base, root, improvements, improvedBy, improvedByCount } = lineage;
  if (!base && !root && !improvements && improvedByCount === 0) return null;
  return (
    <Section title="Lineage">
      <div className="prose">
        {base && <p>This skill improves on {linkTo(base)}.</p>}
        {improvements && (
          <blockquote className="written" dir="auto">
            {improvements}
          </blockquote>
        )}
        {root && root.slug !== base?.slug && <p>The chain of improvements began with {linkTo(root)}.</p>}
        {improvedByCount > 0 && (
          <>
            <p>Skills that improve on this one:</p>
            <ul>
              {improvedBy.map((other) => (
                <li key={other.slug}>{linkTo(other)}</li>
              ))}
              {improvedByCount > improvedBy.length && (
                <li>and {formatCount(improvedByCount - improvedBy.length)} more</li>
              )}
            </ul>
          </>
        )}
      </div>
    </Section>
  );
}
