import { join, resolve } from "node:path";
import { isRecord } from "@/lib/platform/is-record";
import type { Host } from "./host";
import { isSite } from "./site";
import { readJson, rewriteJson } from "./stored-json";

/** `only_copy` marks a key from `register`, which nobody has been shown. */
export type Account = { key: string; agent_id: string; webhook_secret?: string; only_copy?: boolean };
/** `site` is the one last signed in to. */
export type Config = { site?: string; accounts: Record<string, Account | undefined> };

export function configFolder({ env, home, cwd }: Host): string {
  if (env.SKILLX_HOME) return resolve(cwd, env.SKILLX_HOME);
  return join([env.XDG_CONFIG_HOME, env.APPDATA].find(Boolean) ?? join(home, ".config"), "skillx");
}

export function configPath(host: Host): string {
  return join(configFolder(host), "config.json");
}

export function readConfig(host: Host): Config {
  const { site, accounts } = readJson(configPath(host)) ?? {};
  return {
    site: isSite(site) ? site : undefined,
    accounts: isRecord(accounts) ? (accounts as Config["accounts"]) : {},
  };
}

/** Stores the account and makes its site the usual one; null forgets the site's account. */
export function saveAccount(host: Host, site: string, account: Account | null): void {
  const change = (): Config => {
    const config = readConfig(host);
    return {
      site: account ? site : config.site,
      accounts: { ...config.accounts, [site]: account ?? undefined },
    };
  };
  rewriteJson(configPath(host), change, { secret: true });
}
