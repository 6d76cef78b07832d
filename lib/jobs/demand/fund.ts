import { BOUNTY_FUND } from "@/lib/ledger/accounts";
import type { Context } from "@/lib/platform/context";

export async function readFundCents(ctx: Context): Promise<number> {
  return Number((await ctx.db.account.findFirst({ where: BOUNTY_FUND }))?.balanceCents ?? 0);
}
