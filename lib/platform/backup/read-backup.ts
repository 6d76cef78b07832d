import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { StartupError } from "../startup-error";
import { BACKUP_VERSION, bodyLine, type BodyLine, type Header, headerLine } from "./format";

export function damaged(path: string, cause?: unknown): StartupError {
  return new StartupError(
    `${path} is not a whole backup: it is damaged, cut short or another kind of file.`,
    { cause },
  );
}

/** Split by hand, as readline also breaks lines at characters that JSON leaves unescaped. */
async function* readJsonLines(path: string): AsyncGenerator {
  // An error on either stream reaches the loop below, through the stream that it reads.
  const text = pipeline(
    createReadStream(path),
    createGunzip({ chunkSize: 1 << 20 }),
    () => undefined,
  ).setEncoding("utf8");
  let unfinished = "";
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const lines = (unfinished + chunk).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) yield JSON.parse(line);
    }
  } catch (cause) {
    throw damaged(path, cause);
  }
}

export async function readHeader(path: string): Promise<Header> {
  for await (const line of readJsonLines(path)) {
    const { data: header } = headerLine.safeParse(line);
    if (!header) break;
    if (header.version > BACKUP_VERSION)
      throw new StartupError(`${path} is from a newer release. Restore it with that release.`);
    return header;
  }
  throw damaged(path);
}

export async function* readBody(path: string): AsyncGenerator<BodyLine> {
  let isHeader = true;
  for await (const line of readJsonLines(path)) {
    if (!isHeader) {
      const { data, error } = bodyLine.safeParse(line);
      if (!data) throw damaged(path, error);
      yield data;
    }
    isHeader = false;
  }
}
