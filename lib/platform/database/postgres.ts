import pg from "pg";
import { SECOND_MS } from "../clock";
import type { Log } from "../log";
import { type Database, databaseOver } from ".";

const CONNECT_TIMEOUT_MS = 20 * SECOND_MS;

export function connectPostgres(url: string, poolSize: number, log: Log): Database {
  const pool = new pg.Pool({
    connectionString: url,
    max: poolSize,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
  });
  return databaseOver(pool, "postgres", log);
}
