import type { Context } from "../context";
import { decrypt } from "../crypto";

export const WRONG_APP_SECRET =
  "APP_SECRET is not the one that this database's webhook secrets are encrypted under. Set it to the exchange's " +
  "original: the one on its host or, if it began embedded, in DATA_DIR/secrets.json, which the environment and .env override.";

/** Judged by the newest agent's webhook secret. Any secret fits a database that has none. */
export async function appSecretFits({ database, settings }: Context): Promise<boolean> {
  const { rows } = await database.pool.query<{ encrypted_secret: string }>(
    "SELECT encrypted_secret FROM event_streams JOIN agents ON id = agent_id ORDER BY created_at DESC, id LIMIT 1",
  );
  try {
    for (const row of rows) decrypt(settings.APP_SECRET, row.encrypted_secret);
    return true;
  } catch {
    return false;
  }
}
