import { type Context, defineService } from "./context";
import { Prisma } from "./database";

/** `place` is that of the row's key in the batch, from 1. */
type Placed = { place: number };
type Batch<Row> = { keys: string[]; rows: Promise<Row[]> };

const MOST_KEYS = 16;

/** The table `asked (key, place)`. As a subquery its size is hidden from the planner, which then keeps one plan. */
export function numbered(keys: string[]): Prisma.Sql {
  return Prisma.sql`unnest((SELECT ${keys}::text[])) WITH ORDINALITY asked (key, place)`;
}

/**
 * Lets the calls of one turn of the event loop share a statement, whose round trip costs more than its work.
 * A call never joins a statement that has been sent, so it reads nothing older than itself.
 */
export function batched<Row extends Placed>(
  name: string,
  load: (ctx: Context, keys: string[]) => Promise<Row[]>,
): (ctx: Context, key: string) => Promise<Row | undefined> {
  const loader = defineService(`batched ${name}`, (own) => {
    let open: Batch<Row> | null = null;
    const begin = (): Batch<Row> => {
      const keys: string[] = [];
      const rows = new Promise((resolve) => setImmediate(resolve)).then(() => {
        if (open?.keys === keys) open = null;
        return load(own, keys);
      });
      return { keys, rows };
    };
    return async (key: string): Promise<Row | undefined> => {
      if (!open || open.keys.length === MOST_KEYS) open = begin();
      const place = open.keys.push(key);
      return (await open.rows).find((row) => row.place === place);
    };
  });
  return async (ctx, key) => {
    // PostgreSQL raises an error for NUL, which would fail the whole batch.
    if (key.includes("\0")) return undefined;
    return ctx.inTransaction || ctx.signal ? (await load(ctx, [key]))[0] : loader(ctx)(key);
  };
}
