import { randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { sha256 } from "@/lib/platform/crypto";
import { migrate, readMigrations } from "@/lib/platform/database/migrate";
import { createLog } from "@/lib/platform/log";
import { packageRoot } from "@/server/package-root";
import { POSTGRES_URL } from "./empty-database";

// Migrating takes far longer than copying, so each set of migrations is applied once, to a template.
const migrations = readMigrations(packageRoot());
const TEMPLATE = `template_${sha256(migrations.map(({ checksum }) => checksum).join()).slice(0, 16)}`;

const urlOf = (name: string) => Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;

async function asAdmin(work: (admin: pg.Client) => Promise<unknown>) {
  const admin = new pg.Client(POSTGRES_URL);
  await admin.connect();
  await work(admin).finally(() => admin.end());
}

async function ensurePostgresTemplate(admin: pg.Client) {
  await admin.query("SELECT pg_advisory_lock(hashtext($1))", [TEMPLATE]);
  if ((await admin.query("SELECT FROM pg_database WHERE datname = $1", [TEMPLATE])).rowCount) return;
  const draft = `${TEMPLATE}_draft`;
  await admin.query(`DROP DATABASE IF EXISTS ${draft} WITH (FORCE)`);
  await admin.query(`CREATE DATABASE ${draft} TEMPLATE template0`);
  const pool = new pg.Pool({ connectionString: urlOf(draft) });
  await migrate(pool, migrations).finally(() => pool.end());
  await admin.query(`ALTER DATABASE ${draft} RENAME TO ${TEMPLATE}`);
}

export async function createMigratedPostgres() {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await asAdmin(async (admin) => {
    await ensurePostgresTemplate(admin);
    await admin.query(`CREATE DATABASE ${name} TEMPLATE ${TEMPLATE}`);
  });
  return {
    url: urlOf(name),
    drop: () => asAdmin((admin) => admin.query(`DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** Fills a data folder with a migrated embedded database. */
export async function copyMigratedEmbedded(dataDir: string) {
  const cache = join(packageRoot(), ".cache");
  const template = join(cache, TEMPLATE);
  if (!existsSync(template)) {
    const { openEmbedded } = await import("@/lib/platform/database/embedded");
    mkdirSync(cache, { recursive: true });
    const draft = mkdtempSync(`${template}-`);
    const database = await openEmbedded(draft, createLog("silent"));
    await migrate(database.pool, migrations).finally(() => database.close());
    // The other worker may have finished first.
    if (existsSync(template)) rmSync(draft, { recursive: true });
    else renameSync(draft, template);
  }
  cpSync(template, dataDir, { recursive: true });
}
