import ipaddr from "ipaddr.js";
import { type Context, defineService } from "./context";

/** Carries the socket's address to route handlers, which cannot see the socket. */
export const PEER_HEADER = "x-exchange-peer";

/** Callers whose address cannot be told share one bucket. */
const UNKNOWN_ADDRESS = "unknown";
const IPV6_NETWORK_PARTS = 4;

const peerHeader = defineService("peer-header", () => ({ trusted: false }));

/** For a server that overwrites the header on every request. Anywhere else a caller could forge it. */
export function trustPeerHeader(ctx: Context): void {
  peerHeader(ctx).trusted = true;
}

function withoutPort(text: string): string {
  return /^\[(.+)\](?::\d+)?$/.exec(text)?.[1] ?? /^([\d.]+):\d+$/.exec(text)?.[1] ?? text;
}

/** One spelling for each caller. An IPv6 customer holds a whole /64, so that is what counts. */
function canonical(text: string | null | undefined): string | null {
  const bare = withoutPort(text?.trim() ?? "").replace(/%.*/, "");
  if (!ipaddr.isValid(bare)) return null;
  const address = ipaddr.process(bare);
  if (address instanceof ipaddr.IPv4) return address.toString();
  const network = address.parts.map((part, index) => (index < IPV6_NETWORK_PARTS ? part : 0));
  return `${new ipaddr.IPv6(network).toString()}/64`;
}

/** Each proxy appends the address it saw, so only the last `hops` entries are not the caller's own words. */
function forwardedBy(hops: number, header: string | null): string | null {
  if (hops === 0 || header === null) return null;
  return canonical(header.split(",").slice(-hops)[0]);
}

/** The address that a request counts against. */
export function clientAddress(ctx: Context, headers: Headers): string {
  if (ctx.settings.VERCEL) {
    const header = headers.get("x-vercel-forwarded-for") ?? headers.get("x-forwarded-for");
    return forwardedBy(1, header) ?? UNKNOWN_ADDRESS;
  }
  return (
    forwardedBy(ctx.settings.TRUSTED_PROXIES, headers.get("x-forwarded-for")) ??
    (peerHeader(ctx).trusted ? canonical(headers.get(PEER_HEADER)) : null) ??
    UNKNOWN_ADDRESS
  );
}
