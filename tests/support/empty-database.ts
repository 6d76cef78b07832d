import { randomBytes } from "node:crypto";
import pg from "pg";

export const POSTGRES_URL = process.env.TEST_POSTGRES_URL ?? "";

const created: string[] = [];

async function asAdmin(sql: string) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** The URL of a new database on the test server, with no migration applied. */
export async function createEmptyDatabase(options = "") {
  const name = `empty_${randomBytes(6).toString("hex")}`;
  await asAdmin(`CREATE DATABASE ${name} TEMPLATE template0 ${options}`);
  created.push(name);
  return Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;
}

export async function dropEmptyDatabases() {
  for (const name of created.splice(0)) await asAdmin(`DROP DATABASE ${name} WITH (FORCE)`);
}
