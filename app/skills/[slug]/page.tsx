import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import { cache, Fragment, type ReactElement } from "react";
import { OCCUPATION_NAMES } from "@/lib/catalogue/occupations";
import { readSkillDetail, type SkillDetail } from "@/lib/catalogue/skill-detail";
import { currentContext } from "@/lib/platform/current-context";
import { isRefusal } from "@/lib/platform/errors";
import { formatBytes } from "@/lib/platform/limits";
import { apiUrl } from "@/lib/platform/links";
import { priceLabel, SkillList } from "../../skill-list";

export const dynamic = "force-dynamic";

type Props = { params: Promise<{ slug: string }> };

const loadSkill = cache(async (slug: string): Promise<SkillDetail> => {
  try {
    return await readSkillDetail(currentContext(), slug, null);
  } catch (error) {
    if (isRefusal(error) && error.code === "not_found") notFound();
    throw error;
  }
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const skill = await loadSkill((await params).slug);
  return { title: skill.name, description: skill.shortDescription };
}

function Facts({ skill }: { skill: SkillDetail }): ReactElement {
  const facts = {
    Price: priceLabel(skill),
    Author: skill.author.name,
    Version: skill.version,
    Licence: skill.licence ?? "Not stated",
    Category: skill.category,
    For: OCCUPATION_NAMES[skill.occupation],
    Agents: skill.agentTypes.join(", "),
    Installs: skill.installCount,
    Security: skill.securityStatus,
    "SHA-256 of SKILL.md": skill.contentHash,
  };
  return (
    <dl>
      {Object.entries(facts).map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export default async function SkillPage({ params }: Props): Promise<ReactElement> {
  const skill = await loadSkill((await params).slug);
  const url = apiUrl(currentContext(), `/skills/${skill.slug}`);
  return (
    <div className="stack">
      <Link href="/">All skills</Link>
      <h1 dir="auto">{skill.name}</h1>
      <p dir="auto">{skill.description}</p>
      {skill.preview && <pre style={{ whiteSpace: "pre-wrap" }}>{skill.preview}</pre>}
      <Facts skill={skill} />
      <h2>Get it</h2>
      <pre>{`curl -X POST -H "X-Agent-Key: $AGENT_KEY" ${url}/purchase`}</pre>
      {skill.priceCents === 0 && <a href={`${url}/content`}>Read SKILL.md</a>}
      <h2>Files</h2>
      <ul>
        {skill.files.map(({ path, size }) => (
          <li key={path}>
            <code>{path}</code> ({formatBytes(size)})
          </li>
        ))}
      </ul>
      {skill.similar.length > 0 && <h2>Similar skills</h2>}
      <SkillList skills={skill.similar} />
    </div>
  );
}
