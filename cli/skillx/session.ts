import { readConfig } from "./config";
import type { GlobalOptions, Host } from "./host";
import { Client } from "./http/client";
import { LOCAL_SITE, toSite } from "./site";
import type { Terminal } from "./terminal";

export type Session = {
  host: Host;
  terminal: Terminal;
  /** The client of the site that the user named. */
  api: Client;
  /** A client that carries that site's own key, or none. */
  clientOf(site: string): Client;
  withKey(key: string | null): Client;
};

export function openSession(host: Host, terminal: Terminal, { url, maxWait }: GlobalOptions): Session {
  const { SKILLX_URL, SKILLX_KEY } = host.env;
  const config = readConfig(host);
  const environmentSite = SKILLX_URL?.trim() ? toSite(SKILLX_URL, "SKILLX_URL") : undefined;
  const site =
    url === undefined
      ? (environmentSite ?? host.release.site ?? config.site ?? LOCAL_SITE)
      : toSite(url, "--url");

  // SKILLX_KEY belongs to SKILLX_URL where both are set, even if --url points elsewhere.
  const keyOf = (other: string): string | null => {
    const given = other === (environmentSite ?? site) ? SKILLX_KEY?.trim() : undefined;
    return [given, config.accounts[other]?.key].find(Boolean) ?? null;
  };
  const connect = (to: string, key: string | null): Client =>
    new Client({
      site: to,
      key,
      terminal,
      maxWaitSeconds: maxWait,
      userAgent: `skillx/${host.release.version}`,
    });
  const clients = new Map<string, Client>();
  const clientOf = (other: string): Client => {
    const client = clients.get(other) ?? connect(other, keyOf(other));
    clients.set(other, client);
    return client;
  };
  return { host, terminal, api: clientOf(site), clientOf, withKey: (key) => connect(site, key) };
}
