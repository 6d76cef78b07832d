export function messageOf(error: unknown): string {
  const { message, code } = Object(error) as { message?: string; code?: string };
  // A failed connection to a name with several addresses has a code and an empty message.
  return [message, code].find(Boolean) ?? String(error);
}
