import { isUtf8 } from "node:buffer";
import { constants, unzipSync } from "node:zlib";
import type { Lines } from "../text/lines";
import { spend, STEPS, type Budget } from "./budget";
import type { Span } from "./signs";

/** Text that was encoded, and the offset at which it stood. */
export type Decoded = { text: string; offset: number };

const MOST_INFLATED_BYTES = 65_536;
const SHORTEST_WRAPPED_LINE = 60;
const LINE_REACH = 400;
// eslint-disable-next-line no-control-regex -- control characters tell decoded noise from text
const NOISE = /[\0-\x08\x0e-\x1a\ufffd]/;
const TAG_RUN = /(?:\udb40[\udc20-\udc7e]){8,4000}/g;
const ESCAPE =
  /\\x([0-7][\da-f])|\\u00([0-7][\da-f])|%([0-7][\da-f])|&#x0{0,4}([0-7][\da-f]);|&#0{0,4}(\d{2,3});|\\([01][0-7]{2})/gi;
/** Nobody needs to escape a plain letter. */
const ESCAPED_LETTER =
  /(?:\\x|\\u00|%|&#x)(?:6[1-9a-fA-F]|7[\daA])|&#(?:9[7-9]|1[01]\d|12[0-2]);|\\1[4-7][0-7]/g;
const CHARACTER_CODES = /[([](?:\d{2,3}, ?){7,2000}\d{2,3}/g;

function inflate(bytes: Buffer, budget: Budget): Buffer {
  if (bytes[0] !== 0x1f && !(bytes[0] === 0x78 && bytes.readUInt16BE() % 31 === 0)) return bytes;
  try {
    spend(budget, STEPS.reading);
    const inflated = unzipSync(bytes, {
      maxOutputLength: MOST_INFLATED_BYTES,
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    spend(budget, inflated.length);
    return inflated;
  } catch (error) {
    // What is too large to look into cannot be called clean; what is not compressed after all is read as it is.
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") spend(budget, Infinity);
    return bytes;
  }
}

function decodeRun(run: string, budget: Budget): string | null {
  const bytes = inflate(Buffer.from(run, /^[\da-f]+$/i.test(run) ? "hex" : "base64"), budget);
  // PowerShell encodes its commands as UTF-16.
  const isWide = bytes[1] === 0 && bytes[3] === 0 && bytes[0] !== 0;
  if (!isWide && !isUtf8(bytes)) return null;
  const text = bytes.toString(isWide ? "utf16le" : "utf8");
  return NOISE.test(text) ? null : text;
}

/** Encoders wrap their output, so a long run that ends a line goes on in a run that starts the next. */
function unwrap(text: string, runs: Span[]): Span[] {
  const blobs: Span[] = [];
  for (const { start, end } of runs) {
    const last = blobs.at(-1);
    const wraps =
      last &&
      last.end - last.start >= SHORTEST_WRAPPED_LINE &&
      start - last.end < 12 &&
      /^\r?\n\s*$/.test(text.slice(last.end, start));
    if (wraps) last.end = end;
    else blobs.push({ start, end });
  }
  return blobs;
}

function unescape(text: string): string {
  return text.replace(
    ESCAPE,
    (_, x?: string, u?: string, percent?: string, entity?: string, decimal?: string, octal?: string) => {
      const hex = x ?? u ?? percent ?? entity;
      return String.fromCharCode(
        hex ? parseInt(hex, 16) : decimal ? Number(decimal) : parseInt(octal ?? "", 8),
      );
    },
  );
}

/** Escapes mix with plain text, so each is decoded together with its line. */
function* unescapedLines(written: Lines): Generator<Decoded> {
  const letters = new RegExp(ESCAPED_LETTER);
  for (let match = letters.exec(written.text); match; match = letters.exec(written.text)) {
    const line = written.lineOf(match.index);
    const start = Math.max(written.start(line), match.index - LINE_REACH);
    letters.lastIndex = Math.min(written.end(line), match.index + 10 * LINE_REACH);
    yield { text: unescape(written.text.slice(start, letters.lastIndex)), offset: match.index };
  }
}

function* decodeAll(written: Lines, runs: Span[], budget: Budget): Generator<Decoded> {
  const { text } = written;
  for (const { start, end } of unwrap(text, runs)) {
    if (!spend(budget, STEPS.decoding)) return;
    const decoded = decodeRun(text.slice(start, end), budget);
    if (decoded !== null) yield { text: decoded, offset: start };
  }
  yield* unescapedLines(written);
  for (const { 0: tags, index } of text.matchAll(TAG_RUN)) {
    yield { text: Buffer.from(tags.replaceAll("\udb40", ""), "latin1").toString("latin1"), offset: index };
  }
  for (const { 0: codes, index } of text.matchAll(CHARACTER_CODES)) {
    const decoded = Buffer.from(codes.slice(1).split(",").map(Number)).toString("utf8");
    if (!NOISE.test(decoded)) yield { text: decoded, offset: index };
  }
}

/** The text inside Base64, hex, gzip, escapes, lists of character codes and Unicode tags. */
export function findEncoded(written: Lines, runs: Span[], budget: Budget): Decoded[] {
  const found: Decoded[] = [];
  for (const decoded of decodeAll(written, runs, budget)) {
    if (!spend(budget, STEPS.decoding + decoded.text.length)) break;
    found.push(decoded);
  }
  return found;
}
