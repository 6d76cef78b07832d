export const SKILL_MD = "SKILL.md";

/** The hidden folder, beside the installed skills, in which the installer records what it wrote. */
export const INSTALL_RECORDS_FOLDER = ".skills-exchange";

const MAX_PATH_BYTES = 255;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d) *(\.|:|$)/;
const GIT_FOLDER = /^(\.git|git~1)(:|$)/;

export type PathProblem = { index: number; message: string };

/** Reads a path as people write it: with backslashes, or a leading `./`. */
export function tidyPath(path: string): string {
  return path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
}

/**
 * Why a skill's other files could not be written safely, and alike, on Linux, macOS and Windows.
 * Gives at most one problem a path; of two paths that clash, the later one has it.
 */
export function findPathProblems(paths: string[]): PathProblem[] {
  const taken: Taken = new Map([[fold(SKILL_MD), { kind: "file", spelling: SKILL_MD }]]);
  return paths.flatMap((path, index) => {
    const message = findShapeProblem(path) ?? takePath(path, taken);
    return message === null ? [] : [{ index, message }];
  });
}

/** One spelling for all the names that some file system treats as the same. */
function fold(name: string): string {
  const visible = name.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return visible.normalize("NFD").toLowerCase().toUpperCase().toLowerCase().normalize("NFD");
}

function findShapeProblem(path: string): string | null {
  if (path === "") return "is empty: give the file's path within the skill, such as references/guide.md";
  if (UNPRINTABLE.test(path)) return "has a control character: rename the file";
  if (path.includes("\\")) return "has a backslash: separate folders with /";
  if (/^(\/|~\/|[a-z]:)/i.test(path)) return "is absolute: give it relative to the skill's folder";
  if (new TextEncoder().encode(path).length > MAX_PATH_BYTES) {
    return `is longer than ${MAX_PATH_BYTES} bytes: shorten it`;
  }
  if (fold(path) === fold(SKILL_MD)) return `is a second ${SKILL_MD}: send that file as skill_content only`;
  const problems = path.split("/").map((segment) => findSegmentProblem(fold(segment)));
  return problems.find((problem) => problem !== null) ?? null;
}

function findSegmentProblem(segment: string): string | null {
  if (segment === "") return "has an empty part: remove the doubled or trailing /";
  if (segment === "..") return "has a .. part: a file must stay inside the skill's folder";
  if (segment === ".") return "has a . part: remove it";
  if (GIT_FOLDER.test(segment)) return "is part of a Git repository's own data: leave .git out";
  if (segment === INSTALL_RECORDS_FOLDER)
    return `uses ${segment}, which the installer keeps for itself: rename it`;
  if (segment.startsWith("._")) return "is macOS metadata (its name starts with ._): leave it out";
  if (WINDOWS_DEVICE.test(segment)) return "uses a name that Windows reserves for a device: rename it";
  if (/[. ]$/.test(segment))
    return "has a name that ends in a dot or a space, which Windows drops: rename it";
  return null;
}

type Place = { kind: "file" | "folder"; spelling: string };
type Taken = Map<string, Place>;

/** Adds the file and its folders to `taken`, or says what is in the way. */
function takePath(path: string, taken: Taken): string | null {
  const segments = path.split("/");
  const places = segments.map((_, depth): Place => ({
    kind: depth === segments.length - 1 ? "file" : "folder",
    spelling: segments.slice(0, depth + 1).join("/"),
  }));
  for (const place of places) {
    const earlier = taken.get(fold(place.spelling));
    const clash = earlier ? describeClash(place, earlier) : null;
    if (clash !== null) return clash;
  }
  for (const place of places) taken.set(fold(place.spelling), place);
  return null;
}

function describeClash(place: Place, earlier: Place): string | null {
  const other = JSON.stringify(earlier.spelling);
  if (place.kind !== earlier.kind)
    return `needs ${other} as a ${place.kind}, but it is a ${earlier.kind}: rename one`;
  if (place.spelling !== earlier.spelling) {
    return `differs from ${other} only by case or Unicode form, which many disks ignore: rename one`;
  }
  return place.kind === "file" ? "is listed twice: send each file once" : null;
}
