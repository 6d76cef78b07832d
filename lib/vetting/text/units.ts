/** A text's UTF-16 code units. A typed array is read several times faster than a string, whose representation varies. */
export function unitsOf(text: string): Uint16Array {
  const bytes = Buffer.from(text, "utf16le");
  return new Uint16Array(bytes.buffer, bytes.byteOffset, text.length);
}
