/** PostgreSQL refuses NUL and lone surrogates, in text and in JSON alike. */
export function storable(text: string, maxLength = Infinity): string {
  return text.slice(0, maxLength).replaceAll("\0", "").toWellFormed();
}
