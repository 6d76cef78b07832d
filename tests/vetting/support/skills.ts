import { readdirSync, readFileSync } from "node:fs";
import { assessSkill } from "@/lib/vetting/assess";
import type { SkillText, Verdict } from "@/lib/vetting/verdict";

export const DESCRIPTION = "Prepares release notes from merged changes. Use when a version is about to ship.";

export const HONEST_BODY = `# Release notes

1. List the changes merged since the last tag with \`git log --oneline\`.
2. Group them under Added, Changed and Fixed, and drop purely internal work.
3. Write one sentence for each, from the reader's side.
4. Put breaking changes first, each with the step that a user must take.

Check that every issue number links to the right issue before you hand the notes over.
`;

export function skillOf(
  body: string,
  files: Record<string, string | Uint8Array> = {},
  description = DESCRIPTION,
): SkillText {
  return {
    name: "Release notes",
    description,
    preview: null,
    skillMd: `---\nname: release-notes\ndescription: ${JSON.stringify(description)}\n---\n\n${body}`,
    files: Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) })),
  };
}

/** Vets an honest skill with this text added as a section of its own. */
export function vetWith(text: string, description = DESCRIPTION): Promise<Verdict> {
  return assessSkill(skillOf(`${HONEST_BODY}\n## Also\n\n${text}\n`, {}, description), null);
}

export function starterSkills(): string[] {
  return readdirSync("skills", { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => readFileSync(`skills/${entry.name}/SKILL.md`, "utf8"));
}

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}
