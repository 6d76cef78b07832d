import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
const LOCAL_NAME = /^[^.]*$|\.(?:localhost|local|localdomain|internal|home\.arpa)$/;

/** Ordinary unicast on the internet. Ranges that wrap an IPv4 address (NAT64, 6to4, Teredo) are not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address instanceof ipaddr.IPv4 || address.match(GLOBAL_IPV6));
}

/** Why a URL may not be called, as far as that shows without DNS. `allowPrivate` also allows plain http. */
export function problemWithUrl(text: string, allowPrivate: boolean): string | null {
  if (!URL.canParse(text)) return "must be a full URL that starts with https://";
  // Parsing turns every spelling of an address, such as 0x7f.1, into the usual one.
  const { protocol, hostname } = new URL(text);
  if (allowPrivate && (protocol === "http:" || protocol === "https:")) return null;
  if (protocol !== "https:") return "must start with https://";
  const host = hostname.replace(/^\[|\]$|\.+$/g, "");
  const isPublic = ipaddr.isValid(host) ? isPublicAddress(host) : !LOCAL_NAME.test(host);
  return isPublic ? null : "must be a public address, not a private or local one";
}
