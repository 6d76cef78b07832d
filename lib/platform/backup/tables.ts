import type { PoolClient } from "pg";

export type Table = { name: string; columns: { name: string; type: string }[] };

/** Dates and floats have text forms that depend on these. */
export const PORTABLE_TEXT =
  "SET LOCAL DateStyle = 'ISO'; SET LOCAL TimeZone = 'UTC'; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'";

/** Read from the database itself, so that no table of a later migration can be forgotten. Computed columns are left out. */
export async function listTables(connection: PoolClient): Promise<Table[]> {
  const { rows } = await connection.query<Table>(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
  return rows;
}
