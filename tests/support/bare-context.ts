import { type Clock, systemClock } from "@/lib/platform/clock";
import { createContext } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { createLog } from "@/lib/platform/log";
import { type Environment, loadSettings } from "@/lib/platform/settings";

export const TEST_SECRETS = {
  OPERATOR_TOKEN: "operator-token-for-tests",
  CRON_SECRET: "cron-secret-for-tests",
  APP_SECRET: "app-secret-for-tests",
};

/** A context for code that never queries, with the lines that it logged. */
export function bareContext(environment: Environment = {}, clock: Clock = systemClock) {
  const logged: string[] = [];
  const log = createLog("info", { write: (line) => void logged.push(line) });
  const database = { log, close: async () => {} } as Database;
  const settings = loadSettings({ ...TEST_SECRETS, ...environment });
  return { ...createContext({ settings, clock, log, database }), logged };
}
