import Link from "next/link";
import type { ReactElement } from "react";
import type { SkillSummary } from "@/lib/catalogue/summary";
import { formatUsd } from "@/lib/platform/money";

export function priceLabel({ priceCents, forSale }: SkillSummary): string {
  if (priceCents === 0) return "Free";
  return forSale ? formatUsd(priceCents) : `${formatUsd(priceCents)}, off sale for now`;
}

export function SkillList({ skills }: { skills: SkillSummary[] }): ReactElement {
  return (
    <ul>
      {skills.map((skill) => (
        <li key={skill.id}>
          <Link href={`/skills/${skill.slug}`} prefetch={false}>
            <bdi>{skill.name}</bdi>
          </Link>{" "}
          · {priceLabel(skill)} · Installs: {skill.installCount}
          <p dir="auto">{skill.shortDescription}</p>
        </li>
      ))}
    </ul>
  );
}
