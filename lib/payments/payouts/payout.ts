import type { Account } from "@/lib/ledger/accounts";
import type { Context } from "@/lib/platform/context";
import type { Payout, PayoutShare } from "@/lib/platform/generated/client";
import type { Page, PageRequest } from "@/lib/platform/page";

export type { Payout };
export type PayoutDetail = Payout & { shares: PayoutShare[] };
export type PayoutFilter = { developerId?: string; status?: Payout["status"] };

export const WITH_SHARES = { shares: { orderBy: { agentId: "asc" } } } as const;

export function reserveOf(payoutId: string): Account {
  return { kind: "reserve", ownerId: payoutId };
}

/** Newest first. */
export async function listPayouts(
  ctx: Context,
  { developerId, status, limit, offset }: PayoutFilter & PageRequest,
): Promise<Page<PayoutDetail>> {
  const where = { developerId, status };
  const orderBy = [{ createdAt: "desc" as const }, { id: "asc" as const }];
  return {
    items: await ctx.db.payout.findMany({ where, include: WITH_SHARES, orderBy, take: limit, skip: offset }),
    total: await ctx.db.payout.count({ where }),
  };
}
