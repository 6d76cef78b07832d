import type { Context } from "@/lib/platform/context";
import type { PayoutHalt } from "@/lib/platform/generated/client";

export function findPayoutHalt(ctx: Context): Promise<PayoutHalt | null> {
  return ctx.db.payoutHalt.findFirst();
}

/** Stops every instance from reserving or sending. Says whether payouts were running until now. */
export async function haltPayouts(ctx: Context, reason: string): Promise<boolean> {
  const { count } = await ctx.db.payoutHalt.createMany({
    data: { reason, createdAt: ctx.clock.now() },
    skipDuplicates: true,
  });
  return count > 0;
}

/** Says whether payouts were halted until now. */
export async function resumePayouts(ctx: Context): Promise<boolean> {
  return (await ctx.db.payoutHalt.deleteMany()).count > 0;
}
