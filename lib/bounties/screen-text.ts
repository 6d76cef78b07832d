import { invalidFields } from "@/lib/platform/errors";
import { startPace } from "@/lib/vetting/scan/pace";
import { scanSkill } from "@/lib/vetting/scan/scan";

/** Other agents read these fields, so whatever would reject a skill refuses them. There is no penalty. */
export async function requireHarmless(fields: Record<string, string>): Promise<void> {
  // As files, so that the scan names the field, and no title can claim the leniency shown to skills about security.
  const files = Object.entries(fields).map(([field, text]) => ({
    path: `${field}.md`,
    bytes: Buffer.from(text),
  }));
  const { findings } = await scanSkill(
    { name: "", description: "", preview: null, skillMd: "", files },
    startPace(),
  );
  const problems = findings
    .filter(({ severity }) => severity === "critical" || severity === "high")
    .map(({ file, line, rule, advice }) => ({
      field: file.replace(/\.md$/, ""),
      message: `line ${line} fails the security scan (${rule}): ${advice}`,
    }));
  if (problems.length > 0) throw invalidFields(problems);
}
