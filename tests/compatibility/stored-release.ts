import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import tar from "tar-stream";
import { packageRoot } from "@/server/package-root";

/** One folder for each release, written once by store-release.ts and never edited. */
export const RELEASES = join(packageRoot(), "tests", "compatibility", "releases");

/** What the release answered, for the agent with `key` or else for the operator. */
export type Witness = { key?: string; path: string; answer: unknown };
export type Facts = {
  site: string;
  time: string;
  appSecret: string;
  buyerKey: string;
  agentId: string;
  webhookSecret: string;
  installed: Record<string, string>;
  witnesses: Witness[];
};

export async function packFolder(folder: string, path: string) {
  const archive = tar.pack();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const location = join(entry.parentPath, entry.name);
    const name = relative(folder, location);
    if (entry.isDirectory()) archive.entry({ name, type: "directory" });
    else if (entry.isFile()) archive.entry({ name }, readFileSync(location));
  }
  archive.finalize();
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(path, brotliCompressSync(await buffer(archive), { params }));
}

export async function unpackFolder(path: string, folder: string) {
  const archive = tar.extract();
  archive.end(brotliDecompressSync(readFileSync(path)));
  for await (const entry of archive) {
    const location = join(folder, entry.header.name);
    const bytes = await buffer(entry);
    mkdirSync(entry.header.type === "directory" ? location : dirname(location), { recursive: true });
    if (entry.header.type === "file") writeFileSync(location, bytes);
  }
}
