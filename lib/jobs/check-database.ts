import type { Context } from "@/lib/platform/context";

/** Resolves to the milliseconds that one round trip took. */
export async function pingDatabase(ctx: Context): Promise<number> {
  const startedMs = performance.now();
  await ctx.db.$queryRaw`SELECT 1`;
  return Math.round(performance.now() - startedMs);
}
