import { Refusal } from "@/lib/platform/errors";
import { formatUsd } from "@/lib/platform/money";
import type { Transaction } from "@/lib/platform/transaction";
import { REVENUE } from "./accounts";
import { openDraft } from "./draft";
import { post } from "./post";
import { balanceOf } from "./wallet";

type Grant = { key: string; agentId: string; amountCents: number; memo: string };

/** Gives credits at the platform's expense, or takes them if the amount is negative. The agent is locked. */
export async function grantCredits(
  tx: Transaction,
  { key, agentId, amountCents, memo }: Grant,
): Promise<void> {
  if (amountCents === 0) return;
  const draft = await openDraft(tx, [agentId]);
  const balanceCents = balanceOf(draft.wallet(agentId));
  if (-amountCents > balanceCents) {
    throw new Refusal(
      "conflict",
      `The agent holds ${formatUsd(balanceCents)}, less than ${formatUsd(-amountCents)}.`,
      {
        hint: "Subtract at most its balance.",
      },
    );
  }

  if (amountCents > 0) draft.receive(agentId, "credits", "grant", amountCents);
  else draft.spend(agentId, "grant", -amountCents);
  draft.add(REVENUE, "grant", -amountCents);
  await post(tx, { key, kind: "grant", memo, postings: draft.postings });
}
