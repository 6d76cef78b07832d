import { type Environment, parseSettings } from "@/lib/platform/settings";
import { readSecrets, secretsPath } from "@/lib/platform/settings/generated-secrets";

const EVERY_ADDRESS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

/** Where an operator's command finds the exchange. It checks only the settings that it uses, since the exchange may run elsewhere with settings of its own. */
export function findRunningExchange(
  { HOST, PORT, SITE_URL, DATA_DIR, OPERATOR_TOKEN }: Environment,
  url?: string,
): { site: string; token: string } {
  const settings = parseSettings({ HOST, PORT, SITE_URL, DATA_DIR, OPERATOR_TOKEN });
  const token = settings.OPERATOR_TOKEN ?? readSecrets(settings.DATA_DIR)?.OPERATOR_TOKEN;
  if (token === undefined) {
    const lack = `OPERATOR_TOKEN is not set, and there is no ${secretsPath(settings.DATA_DIR)}.`;
    throw new Error(
      `${lack} Start the exchange with npm start, or set OPERATOR_TOKEN or DATA_DIR as it is set there.`,
    );
  }
  if (url !== undefined) return { site: toOrigin(url), token };
  if (SITE_URL?.trim()) return { site: settings.SITE_URL, token };
  const host = EVERY_ADDRESS[settings.HOST] ?? settings.HOST;
  return { site: `http://${host.includes(":") ? `[${host}]` : host}:${settings.PORT}`, token };
}

function toOrigin(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new Error("--url must be the exchange's address, such as http://localhost:3000.");
}
