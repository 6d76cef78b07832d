import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Pool, PoolClient } from "pg";
import { sha256 } from "../crypto";
import { StartupError } from "../startup-error";

export type Migration = { name: string; sql: string; checksum: string };

const OLDEST_SERVER_VERSION = 150_000;

// The table of Prisma's own migration engine, so that its tools recognise the database.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export function readMigrations(packageRoot: string): Migration[] {
  const folder = join(packageRoot, "prisma", "migrations");
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(folder, name, "migration.sql"), "utf8");
      return { name, sql, checksum: sha256(sql) };
    });
}

async function checkServer(connection: PoolClient): Promise<void> {
  const { rows } = await connection.query<{ version: number; encoding: string }>(
    "SELECT current_setting('server_version_num')::int AS version, current_setting('server_encoding') AS encoding",
  );
  if (rows.some(({ version, encoding }) => version < OLDEST_SERVER_VERSION || encoding !== "UTF8")) {
    throw new StartupError("DATABASE_URL must name a UTF8 database on PostgreSQL 15 or later.");
  }
}

async function findPending(connection: PoolClient, migrations: Migration[]): Promise<Migration[]> {
  const { rows } = await connection.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  for (const { name, checksum } of rows) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known)
      throw new StartupError(`The database has migration ${name}, from a newer release. Run that release.`);
    if (known.checksum !== checksum) {
      throw new StartupError(
        `Migration ${name} differs from the one that was applied. Restore the released file.`,
      );
    }
  }
  return migrations.filter((migration) => !rows.some(({ name }) => name === migration.name));
}

/** One transaction that may change the schema. Of instances that start together, one works and the rest wait. */
export async function inSchemaTransaction<Result>(
  pool: Pool,
  work: (connection: PoolClient) => Promise<Result>,
): Promise<Result> {
  const connection = await pool.connect();
  try {
    await checkServer(connection);
    await connection.query("BEGIN");
    await connection.query("SELECT pg_advisory_xact_lock(hashtext('migrations'))");
    const result = await work(connection);
    await connection.query("COMMIT");
    return result;
  } catch (error) {
    // On a dead connection the rollback fails too, and the first error is the one that explains.
    await connection.query("ROLLBACK").catch(() => undefined);
    throw error;
  } finally {
    connection.release();
  }
}

export async function applyMigrations(connection: PoolClient, migrations: Migration[]): Promise<string[]> {
  await connection.query(HISTORY_TABLE);
  const pending = await findPending(connection, migrations);
  for (const { name, sql, checksum } of pending) {
    await connection.query(sql);
    await connection.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
  return pending.map(({ name }) => name);
}

/** Applies all that are missing, or none. */
export function migrate(pool: Pool, migrations: Migration[]): Promise<string[]> {
  return inSchemaTransaction(pool, (connection) => applyMigrations(connection, migrations));
}
