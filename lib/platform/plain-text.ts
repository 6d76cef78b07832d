import { isUtf8 } from "node:buffer";

/** The bytes as text, with any byte-order mark kept; null unless they are UTF-8 without a NUL. */
export function plainText(bytes: Uint8Array): string | null {
  return isUtf8(bytes) && !bytes.includes(0) ? Buffer.from(bytes).toString() : null;
}
