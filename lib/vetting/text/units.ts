/** Enough for most files. Reusing a buffer spares the garbage collector. */
export const REUSED_LENGTH = 1 << 17;

const reusedUnits = new Uint16Array(REUSED_LENGTH);

/**
 * A text's UTF-16 code units, valid until the next call. A typed array is read faster than a string, whose
 * representation varies.
 */
export function unitsOf(text: string): Uint16Array {
  const units = text.length <= REUSED_LENGTH ? reusedUnits : new Uint16Array(text.length);
  Buffer.from(units.buffer).write(text, "utf16le");
  return units.subarray(0, text.length);
}
