import { getSkill, getVersion } from "@/lib/catalogue/find-skill";
import { loadFiles } from "@/lib/catalogue/skill-files";
import type { Context } from "@/lib/platform/context";
import { Refusal } from "@/lib/platform/errors";
import { plainText } from "@/lib/platform/plain-text";
import { requireReadable } from "./content-access";

/** One file of a skill that anyone may read, or null if it is not text. Reading it counts as no download. */
export async function readFreeFile(ctx: Context, slug: string, path: string): Promise<string | null> {
  const skill = await getSkill(ctx, slug);
  await requireReadable(ctx, skill, null);
  const { files } = await getVersion(ctx, skill);
  const [file] = await loadFiles(
    ctx.db,
    files.filter((entry) => entry.path === path),
  );
  if (!file) throw new Refusal("not_found", "This skill has no such file.");
  return plainText(file.bytes);
}
