import type { Context } from "@/lib/platform/context";
import { BOUNTY_FUND } from "./accounts";

export async function readFundCents(ctx: Context): Promise<number> {
  return Number((await ctx.db.account.findFirst({ where: BOUNTY_FUND }))?.balanceCents ?? 0);
}
