import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packBundle } from "@/lib/catalogue/bundle";
import { freePort } from "@/tests/support/loopback";
import type { Market } from "./market";
import { launch, runProgram, type Server } from "./servers";

type Item = { slug: string; description: string; tags: string[]; bytes: Buffer };

/** verdaccio needs a later Node than the exchange does. */
const PACKAGES = ["verdaccio@6.10.4", "node@22"];
const VERSION = "1.0.0";
/** No uplinks, so it never leaves this machine, and no request log, which favours it. */
const CONFIG = {
  storage: "./storage",
  uplinks: {},
  packages: { "**": { access: "$all", publish: "$all" } },
  web: { enable: false },
  userRateLimit: { windowMs: 1000, max: 1_000_000 },
  log: { type: "stdout", level: "error" },
};

export function tarballPath(slug: string): string {
  return `/${slug}/-/${slug}-${VERSION}.tgz`;
}

async function publish(port: number, { slug, description, tags, bytes }: Item): Promise<void> {
  const origin = `http://127.0.0.1:${port}`;
  const manifest = { name: slug, version: VERSION, description, keywords: tags };
  const tarball = Buffer.from(
    await packBundle([
      { path: "package/package.json", bytes: Buffer.from(JSON.stringify(manifest)) },
      { path: "package/SKILL.md", bytes },
    ]),
  );
  const dist = {
    shasum: createHash("sha1").update(tarball).digest("hex"),
    tarball: origin + tarballPath(slug),
  };
  const response = await fetch(`${origin}/${slug}`, {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      _id: slug,
      name: slug,
      description,
      "dist-tags": { latest: VERSION },
      versions: { [VERSION]: { ...manifest, _id: `${slug}@${VERSION}`, dist } },
      _attachments: {
        [`${slug}-${VERSION}.tgz`]: {
          content_type: "application/octet-stream",
          data: tarball.toString("base64"),
          length: tarball.length,
        },
      },
    }),
  });
  if (!response.ok) throw new Error(`verdaccio refused ${slug}: ${await response.text()}`);
}

/** An npm registry with one package for each of the market's skills. It is installed on first use. */
export async function startVerdaccio({ pool }: Market, cache: string): Promise<Server> {
  const folder = join(cache, "verdaccio");
  const program = join(folder, "node_modules/node/bin/node");
  mkdirSync(folder, { recursive: true });
  if (!existsSync(program))
    await runProgram("npm", ["install", "--prefix", folder, "--no-audit", ...PACKAGES], { cwd: folder });
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(CONFIG));

  const port = await freePort();
  const args = [
    "node_modules/verdaccio/bin/verdaccio",
    "--config",
    "config.yaml",
    "--listen",
    `127.0.0.1:${port}`,
  ];
  const server = await launch({ program, args, port, readyPath: "/-/ping", folder });
  try {
    const { rows } = await pool.query<Item>(`
      SELECT skills.slug, description, tags, bytes FROM skills
      JOIN submissions ON submissions.id = current_version_id JOIN blobs ON sha256 = content_hash`);
    const isPublished = ({ slug }: Item): boolean => existsSync(join(folder, CONFIG.storage, slug));
    for (const item of rows) if (!isPublished(item)) await publish(port, item);
    return server;
  } catch (error) {
    await server.stop();
    throw error;
  }
}
