import type { Db } from "@/lib/platform/database";
import { prepared } from "@/lib/platform/database/prepared";
import type { SkillFile } from "@/lib/vetting/verdict";
import { describeFile, type FileEntry } from "./bundle";
import { SKILL_MD } from "./skill-paths";

/** Files are stored by hash, so versions share what did not change. */
export async function storeFiles(db: Db, files: SkillFile[]): Promise<void> {
  const data = files.map((file) => ({
    sha256: describeFile(file).sha256,
    bytes: new Uint8Array(file.bytes),
  }));
  await db.blob.createMany({ data, skipDuplicates: true });
}

export async function loadFiles(db: Db, entries: FileEntry[]): Promise<SkillFile[]> {
  const blobs = await db.$queryRaw<{ sha256: string; bytes: Uint8Array }[]>(
    prepared`SELECT sha256, bytes FROM blobs WHERE sha256 = ANY (${entries.map(({ sha256 }) => sha256)}::text[])`,
  );
  const bytesByHash = new Map(blobs.map(({ sha256, bytes }) => [sha256, bytes]));
  return entries.map(({ path, sha256 }) => {
    const bytes = bytesByHash.get(sha256);
    if (!bytes) throw new Error(`the stored file ${sha256} is missing`);
    return { path, bytes };
  });
}

/** Parts SKILL.md, as text with any byte-order mark kept, from the other files. */
export function splitFiles(all: SkillFile[]): { skillMd: string; files: SkillFile[] } {
  const skillMd = all.find(({ path }) => path === SKILL_MD);
  if (!skillMd) throw new Error("a skill has no SKILL.md");
  return {
    skillMd: Buffer.from(skillMd.bytes).toString("utf8"),
    files: all.filter((file) => file !== skillMd),
  };
}
