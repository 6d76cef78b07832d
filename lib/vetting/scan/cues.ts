/** Splits a pattern's source at the `|` of its outermost level, and stops at the `)` that ends that level. */
function branchesOf(source: string): string[] {
  const branches = [""];
  let depth = 0;
  for (const [token] of source.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|./gs)) {
    if (token === "(") depth++;
    if (token === ")" && depth-- === 0) break;
    if (token === "|" && depth === 0) branches.push("");
    else branches.push(`${branches.pop() ?? ""}${token}`);
  }
  return branches;
}

const LITERAL_START = /^(?:(?:\\[^a-zA-Z0-9]|[^\\.[\](){}|?*+^$])(?![?*{]))*/;
/** A cue this long is rare enough; spelling out more choices would only enlarge the search table. */
const LONG_ENOUGH = 6;

function cuesOfBranch(branch: string, before: string): string[] {
  const literal = LITERAL_START.exec(branch)?.[0] ?? "";
  const cue = before + literal.replace(/\\(.)/g, "$1");
  const rest = branch.slice(literal.length);
  if (cue.length >= LONG_ENOUGH || !rest.startsWith("(?:")) return [cue];
  const choices = branchesOf(rest.slice(3));
  const after = rest.slice(3 + choices.join("|").length + 1);
  if (/^[*+{]/.test(after)) return [cue];
  const tails = after.startsWith("?")
    ? [...choices, ""].map((choice) => choice + after.slice(1))
    : choices.map((choice) => choice + after);
  return tails.flatMap((tail) => cuesOfBranch(tail, cue));
}

/** The literal strings with which a match of the pattern must begin. */
export function cuesOf(source: string): string[] {
  const cues = [...new Set(branchesOf(source).flatMap((branch) => cuesOfBranch(branch, "")))];
  if (cues.includes("")) throw new Error(`Every branch of /${source}/ must begin with literal text.`);
  return cues.filter((cue) => !cues.some((other) => other !== cue && cue.startsWith(other)));
}
