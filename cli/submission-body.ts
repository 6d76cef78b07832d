import { isUtf8 } from "node:buffer";
import { type AgentType, CATALOGUE_AGENT_TYPES } from "@/lib/catalogue/agent-types";
import { type Occupation, OCCUPATION_SLUGS } from "@/lib/catalogue/occupations";
import { LIMITS } from "@/lib/platform/limits";
import { readSkillMd } from "@/lib/vetting/skill-md";
import type { SkillFile } from "@/lib/vetting/verdict";

type WireFile = { path: string; content: string; encoding?: "base64" };

/** What `POST /skills/submit` takes. */
export type SubmissionBody = {
  name: string;
  description: string;
  skill_content: string;
  price: number;
  agent_types: AgentType[];
  category?: string;
  occupation?: Occupation;
  tags: string[];
  files: WireFile[];
};

/** `metadata` is free-form, so a value that does not look like a category is left for the exchange to infer. */
const PLAIN_CATEGORY = /^[\p{L}\p{N}][\p{L}\p{N} &-]{0,39}$/u;

/** A free listing for every agent type, described by the skill's own frontmatter where it has one. */
export function toSubmissionBody(folderName: string, skillMd: string, files: SkillFile[]): SubmissionBody {
  const { name, description, tags, metadata, body } = readSkillMd(skillMd);
  const title = oneLine(metadata.title ?? name ?? folderName, LIMITS.nameCharacters);
  return {
    name: title,
    description: oneLine(description ?? firstParagraph(body) ?? title, LIMITS.descriptionCharacters),
    skill_content: skillMd,
    price: 0,
    agent_types: [...CATALOGUE_AGENT_TYPES],
    category: PLAIN_CATEGORY.exec(metadata.category ?? "")?.[0],
    occupation: OCCUPATION_SLUGS.find((slug) => slug === metadata.occupation?.toLowerCase()),
    tags,
    files: files.map(toWireFile),
  };
}

function oneLine(text: string, maxLength: number): string {
  const cut = text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, maxLength);
  return cut.replace(/\p{Cs}$/u, "").trimEnd();
}

function firstParagraph(markdown: string): string | undefined {
  const prose = markdown.replace(/^(```|~~~)[^]*?^\1|^#.*/gm, "\n");
  return prose.split(/\n\s*\n/).find((paragraph) => /^\s*[*_]{0,2}[\p{L}\p{N}]/u.test(paragraph));
}

/** Text travels as text. Control characters would take six bytes each in JSON, so they count as binary. */
function toWireFile({ path, bytes }: SkillFile): WireFile {
  const buffer = Buffer.from(bytes);
  const isText = isUtf8(buffer) && !/[^\P{Cc}\t\r\n]/u.test(buffer.toString());
  return isText
    ? { path, content: buffer.toString() }
    : { path, content: buffer.toString("base64"), encoding: "base64" };
}
