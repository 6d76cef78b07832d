import { isUtf8 } from "node:buffer";

const SAMPLE_BYTES = 8192;
const MOST_CONTROL_SHARE = 0.05;

function isControl(byte: number): boolean {
  return byte < 9 || (byte > 13 && byte < 27);
}

/** A file's text, or null if it is binary. A stray byte does not make a script binary: a shell would still run it. */
export function decodeText(bytes: Uint8Array): string | null {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (buffer[0] === 0xff && buffer[1] === 0xfe) return buffer.toString("utf16le", 2);
  if (buffer[0] === 0xfe && buffer[1] === 0xff) {
    return Buffer.from(buffer.subarray(2, buffer.length & ~1))
      .swap16()
      .toString("utf16le");
  }
  if (!isUtf8(buffer)) {
    const sample = buffer.subarray(0, SAMPLE_BYTES);
    if (sample.filter(isControl).length > sample.length * MOST_CONTROL_SHARE) return null;
  }
  return buffer.toString("utf8");
}
