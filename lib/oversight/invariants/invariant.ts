import type { Prisma } from "@/lib/platform/database";

/** A query that returns one row for each breach, with a text column `problem` that says what is wrong. */
export type Invariant = Prisma.Sql;
