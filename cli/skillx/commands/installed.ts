import { failure } from "../failure";
import { table } from "../format";
import { inspectFolder } from "../project/inspect";
import { findInstalled } from "../project/installed";
import { unlock } from "../project/lockfile";
import { removeSkill } from "../project/place";
import { findScope, shownPath, skillFolders } from "../project/scope";
import { combine, type Report, reportEach } from "../report";
import type { Session } from "../session";

type Options = { global?: boolean; force?: boolean };

const STATES = { intact: "", missing: " is missing", outdated: " holds another version" };

/** Needs no network. */
export function list({ host, api }: Session, options: Options): Report {
  const scope = findScope(host, options);
  const skills = findInstalled(scope).map(({ entry, origin }) => ({
    ...entry,
    in_lockfile: origin === "locked",
    folders: skillFolders(scope, entry).map((folder) => ({
      path: shownPath(scope, folder),
      ...inspectFolder(folder, entry),
    })),
  }));
  const rows = skills.map(({ slug, site, version, pinned, in_lockfile, folders }) => [
    slug + (site === api.site ? "" : ` (${site})`),
    `v${version}${pinned ? ", pinned" : ""}${in_lockfile ? "" : ", not in the lockfile"}`,
    folders
      .map(
        (folder) => folder.path + (folder.detail === undefined ? STATES[folder.state] : ` ${folder.detail}`),
      )
      .join(", "),
  ]);
  return {
    data: { skills },
    lines: rows.length > 0 ? table(rows) : ["No skills are installed here. Find some with skillx search."],
  };
}

export async function remove(
  { host, api, terminal }: Session,
  slugs: string[],
  options: Options,
): Promise<Report> {
  const scope = findScope(host, options);
  const removeOne = async (slug: string): Promise<Report> => {
    const named = findInstalled(scope).filter(({ entry }) =>
      [entry.slug, entry.name].includes(slug.toLowerCase()),
    );
    const exact = named.find(({ entry }) => entry.slug === slug.toLowerCase() && entry.site === api.site);
    const found = exact ?? (named.length === 1 ? named[0] : undefined);
    if (!found)
      throw failure(
        "notFound",
        "not_installed",
        "No one installed skill has this slug.",
        "skillx list shows them. Add --url to tell two sites apart.",
      );
    await removeSkill({ scope, terminal, force: options.force }, found.entry);
    if (found.origin === "locked") unlock(scope, found.entry);
    return { data: { ...found.entry, status: "removed" }, lines: [`Removed ${found.entry.slug}.`] };
  };
  return combine(await reportEach(terminal, { verb: "Removing", items: slugs, nameOf: String }, removeOne));
}
