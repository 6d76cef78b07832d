import { createHash } from "node:crypto";
import { join } from "node:path";
import { messageOf } from "../message-of";
import { configFolder } from "./config";
import { nullOn } from "./failure";
import { count } from "./format";
import type { Client } from "./http/client";
import type { Item } from "./http/routes";
import type { Session } from "./session";
import { readJson, rewriteJson } from "./stored-json";
import { type Line, styled } from "./terminal";

export type Alert = Item<"GET /api/v1/agents/{id}/events">;

const SHOWN_ALERTS = 20;
/** The rest wait for the next sync. */
const MOST_PAGES = 20;

async function readEvents(api: Client, after: string | undefined): Promise<Alert[]> {
  const events: Alert[] = [];
  for (let pages = 0; pages < MOST_PAGES; pages += 1) {
    const page = await api.call("GET /api/v1/agents/{id}/events", {
      query: { after: events.at(-1)?.id ?? after },
    });
    events.push(...page.data);
    if (!page.has_more) break;
  }
  return events;
}

/** The account's events since the last call on this machine. */
export async function takeAlerts({ host, api, terminal }: Session): Promise<Alert[]> {
  if (api.key === null) return [];
  const path = join(configFolder(host), "seen-alerts.json");
  const account = createHash("sha256").update(`${api.site} ${api.key}`).digest("hex");
  const seen = readJson(path)?.[account];
  // An exchange that was restored from a backup may not know the last event that we saw.
  const events =
    (await readEvents(api, typeof seen === "string" ? seen : undefined).catch(nullOn("invalid_request"))) ??
    (await readEvents(api, undefined));
  try {
    if (events.length > 0)
      rewriteJson(path, () => ({ ...readJson(path), [account]: events.at(-1)?.id }), { secret: true });
  } catch (error) {
    terminal.note(`These alerts will show again: ${messageOf(error)}`);
  }
  return events;
}

/** Values are shown in quotes, since some are other users' words. */
export function alertLines(alerts: Alert[]): Line[] {
  if (alerts.length === 0) return [];
  const lines = alerts.slice(-SHOWN_ALERTS).map(({ timestamp, type, data }): Line => {
    const facts = Object.entries(data).filter(([name, value]) => !/_(id|hash)$/.test(name) && value !== null);
    return [
      styled("dim", `  ${timestamp.slice(0, 10)} `),
      styled("bold", type),
      ` ${facts.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(" ")}`,
    ];
  });
  return [
    `${count(alerts.length, "alert")}${alerts.length > SHOWN_ALERTS ? `, of which the last ${SHOWN_ALERTS}` : ""}:`,
    ...lines,
    "",
  ];
}
