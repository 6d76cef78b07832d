import { usageFailure } from "./failure";

export const LOCAL_SITE = "http://localhost:3000";

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Whether the text is exactly an HTTP origin, as `toSite` writes one. */
export function isSite(text: unknown): text is string {
  return (
    typeof text === "string" && /^https?:/.test(text) && URL.canParse(text) && new URL(text).origin === text
  );
}

/** The origin of an address as people give it: with a path, or without a scheme. */
export function toSite(address: string, source: string): string {
  const text = address.trim();
  const hasScheme = text.includes("://");
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  if (url && !hasScheme && isLoopback(url.hostname)) return new URL(`http://${text}`).origin;
  if (url && isSite(url.origin) && !url.username && !url.password) return url.origin;
  throw usageFailure(`${source} must be an exchange's address without a password, such as ${LOCAL_SITE}.`);
}
