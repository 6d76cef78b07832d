import { readFileSync } from "node:fs";

/** `site` is set in a package that an exchange served. */
export type Release = { version: string; site?: string };

/** Reads the package.json that the build puts beside the bundle. */
export function readRelease(): Release {
  const manifest = readFileSync(new URL("package.json", import.meta.url), "utf8");
  const { version, exchange } = JSON.parse(manifest) as { version: string; exchange?: string };
  return { version, site: exchange };
}
