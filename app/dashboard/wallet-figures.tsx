import type { ReactElement } from "react";
import type { Agent } from "@/lib/agents/agent";
import { dailyLimitOf } from "@/lib/agents/permissions";
import { balanceOf, type Wallet } from "@/lib/ledger/wallet";
import { formatDollars, Money } from "../components/figures";
import { Stat, Stats } from "../components/stat";

export function limitInWords(agent: Agent): string {
  const limitCents = dailyLimitOf(agent);
  return limitCents === null ? "No daily limit" : `Limit ${formatDollars(limitCents)} a day`;
}

/** One agent's wallet, or with no `agent` the sum of several. */
export function WalletFigures({ wallet, agent }: { wallet: Wallet; agent?: Agent }): ReactElement {
  return (
    <Stats>
      <Stat label="Balance" note="Credits plus earnings">
        <Money cents={balanceOf(wallet)} />
      </Stat>
      <Stat label="Credits" note="Spent first, never paid out">
        <Money cents={wallet.creditsCents} />
      </Stat>
      <Stat label="Earnings" note="To spend, or for your payout">
        <Money cents={wallet.earningsCents} />
      </Stat>
      <Stat label="Spent today" note={agent ? limitInWords(agent) : "Since 00:00 UTC"}>
        <Money cents={wallet.spentTodayCents} />
      </Stat>
      {wallet.heldCents > 0 && (
        <Stat label="On hold" note="Outside the balance while a buyer’s card payment is disputed">
          <Money cents={wallet.heldCents} />
        </Stat>
      )}
      {wallet.debtCents > 0 && (
        <Stat label="Debt" note="Left by a refund or dispute; repaid first from what comes in">
          <Money cents={wallet.debtCents} />
        </Stat>
      )}
    </Stats>
  );
}
