import { SKILL_MD } from "@/lib/catalogue/skill-paths";
import { readSkillMd } from "@/lib/vetting/skill-md";
import type { SkillFile } from "@/lib/vetting/verdict";
import { failure } from "../failure";
import type { Terminal } from "../terminal";
import { inspectFolder } from "./inspect";
import { findBadField, isSameSkill, type Locked, readLockfile } from "./lockfile";
import { markLocked, removeRecord, writeRecord } from "./record";
import { type Scope, shownPath, skillFolders } from "./scope";
import { swapFolders } from "./swap";

export type Workplace = { scope: Scope; terminal: Terminal; force?: boolean };

/** The open format names a folder after its skill. The slug stands in for a missing or invalid name. */
export function folderName(slug: string, files: SkillFile[]): string {
  return (
    readSkillMd(Buffer.from(files.find(({ path }) => path === SKILL_MD)?.bytes ?? []).toString()).name ?? slug
  );
}

async function requireConsent(
  { scope, terminal, force }: Workplace,
  folder: string,
  detail: string,
  verb: string,
): Promise<void> {
  const finding = `${shownPath(scope, folder)} ${detail}.`;
  if (force || (await terminal.confirm(`${finding} Really ${verb} it?`))) return;
  throw failure(
    "consent",
    "local_changes",
    `${finding} It was left as it is.`,
    `Move it away, or ${verb} it with --force.`,
  );
}

/** Two entries for one folder would undo each other at every sync. */
function requireVacant(scope: Scope, entry: Locked, folders: string[]): void {
  const rival = readLockfile(scope)?.find(
    (other) =>
      other.name === entry.name &&
      !isSameSkill(other, entry) &&
      skillFolders(scope, other).some((folder) => folders.includes(folder)),
  );
  if (!rival) return;
  const message = `${rival.slug} from ${rival.site} already has the folder name ${entry.name}.`;
  throw failure("refused", "name_taken", message, `Run skillx remove ${rival.slug} first.`);
}

/** Those of the entry's folders that are its own, once any edits in them are given up. */
async function releaseFolders(place: Workplace, entry: Locked, folders: string[]): Promise<string[]> {
  const released: string[] = [];
  for (const folder of folders) {
    const { state, detail } = inspectFolder(folder, entry);
    if (state === "foreign")
      place.terminal.note(`Left ${shownPath(place.scope, folder)} alone: it ${detail}.`);
    else released.push(folder);
    if (state === "edited") await requireConsent(place, folder, detail, "delete");
  }
  return released;
}

/** Brings each of the entry's folders to exactly these files. Resolves to whether any had to change. */
export async function placeSkill(
  place: Workplace,
  entry: Locked,
  files: SkillFile[],
  earlier?: Locked,
): Promise<boolean> {
  const field = findBadField(entry);
  if (field) throw failure("integrity", "bad_answer", `${entry.site} sent an invalid ${field}.`);
  const folders = skillFolders(place.scope, entry);
  requireVacant(place.scope, entry, folders);

  const stale: string[] = [];
  for (const folder of folders) {
    const { state, detail } = inspectFolder(folder, entry, earlier);
    if (detail !== undefined) await requireConsent(place, folder, detail, "overwrite");
    if (state !== "intact") stale.push(folder);
  }
  // A version may change the skill's name, and so its folder.
  const former = earlier
    ? skillFolders(place.scope, earlier).filter((folder) => !folders.includes(folder))
    : [];
  const left = earlier ? await releaseFolders(place, earlier, former) : [];

  swapFolders([
    ...stale.map((folder) => ({ folder, files })),
    ...left.map((folder) => ({ folder, files: null })),
  ]);
  for (const folder of folders) {
    writeRecord(folder, entry, files);
    markLocked(folder, place.scope);
  }
  left.forEach(removeRecord);
  return stale.length > 0;
}

export async function removeSkill(place: Workplace, entry: Locked): Promise<void> {
  const folders = await releaseFolders(place, entry, skillFolders(place.scope, entry));
  swapFolders(folders.map((folder) => ({ folder, files: null })));
  folders.forEach(removeRecord);
}
