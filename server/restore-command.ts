import { existsSync } from "node:fs";
import { audit } from "@/lib/oversight/audit";
import { appSecretCheck } from "@/lib/platform/backup/format";
import { readHeader } from "@/lib/platform/backup/read-backup";
import { restoreBackup } from "@/lib/platform/backup/restore-backup";
import { systemClock } from "@/lib/platform/clock";
import { createContext } from "@/lib/platform/context";
import { readMigrations } from "@/lib/platform/database/migrate";
import { createLog } from "@/lib/platform/log";
import { type Environment, loadSettings, parseSettings, type Settings } from "@/lib/platform/settings";
import { readOrCreateSecrets, readSecrets } from "@/lib/platform/settings/generated-secrets";
import { connect, explain } from "./open-database";
import { claimDataFolder } from "./open-exchange";
import { packageRoot } from "./package-root";

/** Under any other APP_SECRET, the restored webhook secrets could not be decrypted. */
async function settingsWithOriginalSecret(path: string, environment: Environment): Promise<Settings> {
  const { APP_SECRET, DATA_DIR, DATABASE_URL } = parseSettings(environment);
  const secret = APP_SECRET ?? readSecrets(DATA_DIR)?.APP_SECRET;
  const { app_secret_check: check } = await readHeader(path);
  if (secret === undefined || appSecretCheck(secret) !== check) {
    const problem =
      secret === undefined
        ? "APP_SECRET is not set"
        : "APP_SECRET is not the one that this backup was taken under";
    throw new Error(
      `${problem}. Set it to the original exchange's: an embedded one keeps it in secrets.json in its data folder.`,
    );
  }
  if (!DATABASE_URL && readOrCreateSecrets(DATA_DIR, { APP_SECRET: secret }).APP_SECRET !== secret) {
    throw new Error(`${DATA_DIR} holds another exchange's secrets. Restore into a new DATA_DIR.`);
  }
  return loadSettings(environment);
}

async function restoreAndAudit(path: string, settings: Settings): Promise<string> {
  const log = createLog("silent");
  const database = await connect(settings, log);
  try {
    const rows = await restoreBackup(database.pool, path, readMigrations(packageRoot())).catch(
      (error: unknown) => {
        throw explain(error, settings);
      },
    );
    const { problems } = await audit(createContext({ settings, log, database, clock: systemClock }));
    if (problems.length > 0)
      throw new Error(`Restored ${rows} rows, but the audit finds problems:\n${problems.join("\n")}`);
    return `Restored ${rows} rows, and the audit is balanced. Stop the original exchange before you start this one.`;
  } finally {
    await database.close();
  }
}

export async function restoreFrom(path: string, environment: Environment): Promise<string> {
  if (!existsSync(path)) throw new Error(`There is no file ${path}.`);
  const settings = await settingsWithOriginalSecret(path, environment);
  const lock = await claimDataFolder(environment);
  return restoreAndAudit(path, settings).finally(() => lock?.release());
}
