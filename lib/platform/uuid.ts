const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** PostgreSQL raises an error for a malformed uuid, where the caller should simply find nothing. */
export function isUuid(text: string): boolean {
  return UUID.test(text);
}
