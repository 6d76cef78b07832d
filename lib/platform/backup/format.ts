import { z } from "zod";
import { sign } from "../crypto";

/**
 * A backup is gzipped JSON lines: a header, each table's heading followed by its rows, and an end mark. A row is
 * an array of PostgreSQL's text forms, which read the same on either kind of database.
 */
export const BACKUP_FORMAT = "skills-exchange-backup";
export const BACKUP_VERSION = 1;

export const headerLine = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.int(),
  created_at: z.iso.datetime(),
  app_secret_check: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
});

export const bodyLine = z.union([
  z.array(z.string().nullable()),
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.literal(true), rows: z.int(), sequences: z.record(z.string(), z.string()) }),
]);

export type Header = z.output<typeof headerLine>;
export type BodyLine = z.output<typeof bodyLine>;
export type Row = (string | null)[];

/** Recognises the APP_SECRET that a backup's webhook secrets are encrypted under, without holding it. */
export function appSecretCheck(appSecret: string): string {
  return sign(appSecret, "backup", BACKUP_FORMAT);
}
