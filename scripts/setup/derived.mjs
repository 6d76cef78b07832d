import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./processes.mjs";

const STAMP = ".sources";
const GENERATED = join("lib", "platform", "generated");

function filesUnder(path) {
  const found = statSync(join(root, path), { throwIfNoEntry: false });
  if (!found || path === GENERATED) return [];
  if (!found.isDirectory()) return [path];
  const names = readdirSync(join(root, path)).filter((name) => name !== ".DS_Store");
  return names.sort().flatMap((name) => filesUnder(join(path, name)));
}

/** By content, since a checkout or a copy changes every file's time. */
function hashOf(paths) {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesUnder)) {
    const content = readFileSync(join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex");
}

/** A step that makes the folder `output` from `sources`. Its stamp lies in that folder, and goes with it. */
export function derivedStep({ title, output, sources, make }) {
  const stamp = join(root, output, STAMP);
  return {
    title,
    isDone: () => existsSync(stamp) && readFileSync(stamp, "utf8") === hashOf(sources),
    async run() {
      const hash = hashOf(sources);
      rmSync(stamp, { force: true });
      const exitCode = await make();
      if (exitCode === 0) writeFileSync(stamp, hash);
      return exitCode;
    },
  };
}
