import type { AgentType } from "@/lib/catalogue/agent-types";
import { isRecord } from "@/lib/platform/is-record";
import { type Failure, failure, UPGRADE_HINT } from "../failure";
import { isSite } from "../site";
import { readJson, rewriteJson } from "../stored-json";
import { isAgentType, isName, isVersion } from "./names";
import type { Scope } from "./scope";

const FORMAT_VERSION = 1;

export type SkillId = { site: string; slug: string };

/** It holds no path: folders follow from `name` and `agents`, so a lockfile cannot choose where files go. */
export type Locked = SkillId & {
  version: number;
  pinned: boolean;
  bundle_hash: string;
  name: string;
  agents: AgentType[];
};

const CHECKS: Record<keyof Locked, (value: unknown) => boolean> = {
  slug: isName,
  site: isSite,
  version: isVersion,
  pinned: (value) => typeof value === "boolean",
  bundle_hash: (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value),
  name: isName,
  agents: (value) => Array.isArray(value) && value.length > 0 && value.every(isAgentType),
};
const FIELDS = Object.keys(CHECKS) as (keyof Locked)[];

export function isSameSkill(a: SkillId, b: SkillId): boolean {
  return a.site === b.site && a.slug === b.slug;
}

export function findBadField(entry: unknown): string | undefined {
  return FIELDS.find((field) => !isRecord(entry) || !CHECKS[field](entry[field]));
}

/** The known fields alone, in one order, so that the file's diffs stay small. */
function tidy(entry: Locked): Locked {
  return Object.fromEntries(FIELDS.map((field) => [field, entry[field]])) as Locked;
}

/** Null if there is none. */
export function readLockfile({ lockfile }: Scope): Locked[] | null {
  const content = readJson(lockfile);
  if (content === null) return null;
  const invalid = (problem: string, cure = "Correct it, or restore it."): Failure =>
    failure("integrity", "invalid_lockfile", `${lockfile} ${problem}.`, cure);
  if (typeof content.lockfile_version === "number" && content.lockfile_version > FORMAT_VERSION)
    throw invalid("was written by a newer skillx", UPGRADE_HINT);
  if (content.lockfile_version !== FORMAT_VERSION || !Array.isArray(content.skills)) {
    throw invalid("lacks its lockfile_version or its list of skills");
  }
  for (const [index, entry] of content.skills.entries()) {
    const field = findBadField(entry);
    if (field) throw invalid(`has an invalid ${field} in skill ${index + 1}`);
  }
  const entries = (content.skills as Locked[]).map(tidy);
  const twice = entries.find(
    (entry, index) => entries.findIndex((other) => isSameSkill(entry, other)) < index,
  );
  if (twice) throw invalid(`lists ${twice.slug} twice`, "Keep one of the two entries.");
  return entries;
}

function rewrite(scope: Scope, skill: SkillId, added: Locked[]): void {
  const sortKey = ({ slug, site }: Locked): string => `${slug} ${site}`;
  rewriteJson(scope.lockfile, () => {
    const others = (readLockfile(scope) ?? []).filter((entry) => !isSameSkill(entry, skill));
    const skills = [...others, ...added].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
    return { lockfile_version: FORMAT_VERSION, skills };
  });
}

export function lock(scope: Scope, entry: Locked): void {
  rewrite(scope, entry, [tidy(entry)]);
}

export function unlock(scope: Scope, skill: SkillId): void {
  rewrite(scope, skill, []);
}
