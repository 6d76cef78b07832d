import { z } from "zod";
import { settleDueBounties } from "@/lib/bounties/settle";
import { readStatement } from "@/lib/ledger/statement";
import { balanceOf } from "@/lib/ledger/wallet";
import { type Earned, readEarnings } from "@/lib/oversight/earnings-summary";
import { BLOCKER_CODES } from "@/lib/payments/payouts/blockers";
import { toUsd } from "@/lib/platform/money";
import { defineEndpoint } from "../endpoint";
import { requireSelf } from "../request/authenticate";
import { timestamp, usd } from "../wire/fields";
import { pageOf, pageQuery, presentPage } from "../wire/pagination";

const earnedWire = z.object({ skill_sales: usd, royalties: usd, bounties: usd, total: usd });

function presentEarned({ sale, royalty, bounty }: Earned): z.output<typeof earnedWire> {
  return {
    skill_sales: toUsd(sale),
    royalties: toUsd(royalty),
    bounties: toUsd(bounty),
    total: toUsd(sale + royalty + bounty),
  };
}

const getEarnings = defineEndpoint({
  name: "getEarnings",
  method: "GET",
  path: "/api/v1/agents/{id}/earnings",
  auth: "key",
  summary: "What you have earned, net of the platform's share, and when it is paid out.",
  errors: ["forbidden"],
  response: z.object({
    balance: usd.describe("Both pots together."),
    this_week: earnedWire.describe("Since Monday 00:00 UTC."),
    this_month: earnedWire,
    all_time: earnedWire,
    pending_withdrawal: usd.describe("The earnings pot: what a payout can take."),
    next_auto_payout: timestamp,
    payout_blockers: z
      .array(z.object({ code: z.enum(BLOCKER_CODES), message: z.string() }))
      .describe("What stands between the earnings and a payout."),
  }),
  async handle({ ctx, agent, params }) {
    await settleDueBounties(ctx, [agent.id]);
    const summary = await readEarnings(ctx, requireSelf(agent, params.id));
    return {
      balance: toUsd(balanceOf(summary.wallet)),
      this_week: presentEarned(summary.week),
      this_month: presentEarned(summary.month),
      all_time: presentEarned(summary.allTime),
      pending_withdrawal: toUsd(summary.wallet.earningsCents),
      next_auto_payout: summary.nextPayoutAt.toISOString(),
      payout_blockers: summary.payoutBlockers,
    };
  },
});

const listTransactions = defineEndpoint({
  name: "listTransactions",
  method: "GET",
  path: "/api/v1/agents/{id}/transactions",
  auth: "key",
  summary: "Every movement of your money, newest first.",
  errors: ["forbidden"],
  query: pageQuery,
  response: pageOf(
    z.object({
      id: z.uuid(),
      kind: z.string().describe("What happened, such as purchase or grant."),
      type: z.string().describe("What it was to you, such as purchase, sale or royalty."),
      amount: usd.describe("Negative when money left."),
      pots: z.object({ credits: usd, earnings: usd }),
      description: z.string(),
      reference_id: z.uuid().nullable().describe("The receipt, bounty, top-up or payout."),
      created_at: timestamp,
    }),
  ),
  async handle(call) {
    await settleDueBounties(call.ctx, [call.agent.id]);
    const page = await readStatement(call.ctx, requireSelf(call.agent, call.params.id), call.query);
    return presentPage(call, page, (entry) => ({
      id: entry.transactionId,
      kind: entry.kind,
      type: entry.heading,
      amount: toUsd(entry.amountCents),
      pots: { credits: toUsd(entry.creditsCents), earnings: toUsd(entry.earningsCents) },
      description: entry.memo,
      reference_id: entry.referenceId,
      created_at: entry.createdAt.toISOString(),
    }));
  },
});

export const MONEY_ENDPOINTS = [getEarnings, listTransactions];
