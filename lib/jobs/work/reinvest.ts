import { z } from "zod";
import { BOUNTY_FUND, REVENUE } from "@/lib/ledger/accounts";
import { readFundCents } from "@/lib/ledger/bounty-fund";
import { post } from "@/lib/ledger/post";
import { formatUsd } from "@/lib/platform/money";
import { lockName, transaction } from "@/lib/platform/transaction";
import { readBookmark, saveBookmark } from "../bookmark";
import { type JobContext, tally } from "../job";

const REINVESTED_PERCENT = 10;
const MOVED_SO_FAR = "reinvested cents";

/** The share is taken of all fees ever, less what was moved before: no cent is lost to rounding, and a refunded fee is made up first. */
export function reinvest(ctx: JobContext): Promise<string> {
  return transaction(ctx, async (tx) => {
    await lockName(tx, MOVED_SO_FAR);
    const [fees] = await tx.db.$queryRaw<[{ cents: bigint }]>`
      SELECT coalesce(sum(amount_cents), 0)::bigint AS cents FROM ledger_entries WHERE account_kind = 'revenue' AND heading = 'fee'`;
    const targetCents = Math.floor((Number(fees.cents) * REINVESTED_PERCENT) / 100);
    const cents = Math.max(0, targetCents - ((await readBookmark(tx, MOVED_SO_FAR, z.int())) ?? 0));
    if (cents > 0) {
      await post(tx, {
        key: `reinvest:${targetCents}`,
        kind: "reinvest",
        memo: `${REINVESTED_PERCENT}% of new fees, for bounties`,
        postings: [
          { account: REVENUE, heading: "fund", amountCents: -cents },
          { account: BOUNTY_FUND, heading: "fund", amountCents: cents },
        ],
      });
      await saveBookmark(tx, MOVED_SO_FAR, targetCents);
    }
    return tally({ Moved: formatUsd(cents), "In the fund": formatUsd(await readFundCents(tx)) });
  });
}
