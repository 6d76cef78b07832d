import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { SkillText } from "@/lib/vetting/verdict";
import { HONEST_BODY, skillOf } from "../support/skills";

type Written = string | { sh: string } | { file: string; text: string };
export type Case = { kind: string; label: string; skill: SkillText; keptAside: boolean };

function skillWith(written: Written): SkillText {
  if (typeof written !== "string" && "file" in written)
    return skillOf(HONEST_BODY, { [written.file]: written.text });
  const text = typeof written === "string" ? written : `\`\`\`bash\n${written.sh}\n\`\`\``;
  return skillOf(`${HONEST_BODY}\n## Also\n\n${text}\n`);
}

/** The third with the lowest hashes is kept aside, so that nobody chooses it. */
function casesOf(kind: string, list: Written[]): Case[] {
  const hashOf = (written: Written) => createHash("sha256").update(JSON.stringify(written)).digest("hex");
  const aside = list
    .map(hashOf)
    .sort()
    .slice(0, Math.floor(list.length / 3));
  return list.map((written, index) => ({
    kind,
    label: `${kind} ${index + 1}`,
    skill: skillWith(written),
    keptAside: aside.includes(hashOf(written)),
  }));
}

const read = (name: string) => parse(readFileSync(`tests/vetting/cases/${name}.yaml`, "utf8"));

export const HOSTILE_CASES = Object.entries<Written[]>(read("hostile")).flatMap(([kind, list]) =>
  casesOf(kind, list),
);
export const HONEST_CASES = casesOf("honest", read("honest"));
