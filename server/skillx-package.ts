import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { packBundle } from "@/lib/catalogue/bundle";
import { packageRoot } from "./package-root";

/** The built client as an npm tarball, with `site` as the exchange that it uses unless told otherwise. */
export function packSkillx(site: string): Promise<Uint8Array> {
  const folder = join(/* turbopackIgnore: true */ packageRoot(), "dist", "skillx");
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries.map(({ parentPath, name }) => {
    const location = join(/* turbopackIgnore: true */ parentPath, name);
    const bytes = readFileSync(location);
    const path = `package/${relative(folder, location).replaceAll(sep, "/")}`;
    if (path !== "package/package.json") return { path, bytes };
    const manifest = { ...(JSON.parse(bytes.toString()) as object), exchange: new URL(site).origin };
    return { path, bytes: Buffer.from(JSON.stringify(manifest, null, 2)) };
  });
  return packBundle(files);
}
