import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";
import { root } from "../setup/processes.mjs";

const ENDINGS = [".ts", ".tsx", "/index.ts"];

/** The project path that an import names, or null for a package. */
export function projectPath(file, specifier) {
  if (specifier.startsWith("@/")) return posix.normalize(specifier.slice(2));
  return specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : null;
}

function loadedBy(file) {
  const text = readFileSync(join(root, file), "utf8").replace(/^(import|export) type [^;]*;/gm, "");
  return ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
}

/** The first package matching `pattern` that an import loads when it runs, through however many files. */
export function findLoadedPackage(file, specifier, pattern, seen = new Set()) {
  const path = projectPath(file, specifier);
  if (path === null) return pattern.test(specifier) ? specifier : null;
  const target = ENDINGS.map((ending) => path + ending).find((name) => existsSync(join(root, name)));
  if (!target || seen.has(target)) return null;
  seen.add(target);
  for (const next of loadedBy(target)) {
    const found = findLoadedPackage(target, next, pattern, seen);
    if (found) return found;
  }
  return null;
}
