import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function linkNames(folder) {
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) =>
    name.startsWith("@") ? linkNames(join(folder, name)).map((inner) => `${name}/${inner}`) : [name],
  );
}

/**
 * Turbopack loads each external package as `<name>-<hash>`, through a link in .next/node_modules. npm packs
 * no links, so this makes the built pages ask for the packages by their own names.
 */
export function makePagesPortable(built) {
  const aliases = linkNames(join(built, "node_modules"));
  const files = readdirSync(join(built, "server"), { recursive: true }).filter((file) =>
    file.endsWith(".js"),
  );
  for (const path of files.map((file) => join(built, "server", file))) {
    const code = readFileSync(path, "utf8");
    const portable = aliases.reduce(
      (text, alias) => text.replaceAll(alias, alias.replace(/-[0-9a-f]{16}$/, "")),
      code,
    );
    if (portable !== code) writeFileSync(path, portable);
  }
}
