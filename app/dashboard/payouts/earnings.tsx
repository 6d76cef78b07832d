import type { ReactElement } from "react";
import { formatDollars, Money } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import { Section } from "@/app/components/section";
import { type Column, Table } from "@/app/components/table";
import type { Agent } from "@/lib/agents/agent";
import type { Wallet } from "@/lib/ledger/wallet";
import type { EarningsSummary } from "@/lib/oversight/earnings-summary";
import { MINIMUM_PAYOUT_CENTS } from "@/lib/payments/payout-schedule";
import type { PayoutBlocker } from "@/lib/payments/payouts/blockers";
import { Cell } from "../cell";
import { agentPath } from "../paths";

export type AgentEarnings = EarningsSummary & { agent: Agent };

/** The API's messages speak to an agent about its developer. */
const TO_DEVELOPER: Partial<Record<PayoutBlocker["code"], string>> = {
  agent_banned: "A banned agent’s earnings are frozen.",
  no_payout_account: "You have no payout account. Connect one above.",
  payout_account_not_ready: "Stripe cannot pay your account yet.",
  debt: "One of your agents is in debt, which the payout repays first.",
  below_minimum: `Your agents have less than ${formatDollars(MINIMUM_PAYOUT_CENTS)} to pay out between them. It carries over.`,
};

function noteOn({ bannedAt }: Agent, { heldCents, debtCents }: Wallet): string {
  const notes = [
    bannedAt && "Banned, so frozen",
    heldCents > 0 && `${formatDollars(heldCents)} more on hold`,
    debtCents > 0 && `Owes ${formatDollars(debtCents)}`,
  ];
  return notes.filter(Boolean).join(" · ");
}

const COLUMNS: Column<AgentEarnings>[] = [
  {
    header: "Agent",
    cell: ({ agent, wallet }) => (
      <Cell note={noteOn(agent, wallet)}>
        <a href={agentPath(agent.id)}>
          <bdi>{agent.name}</bdi>
        </a>
      </Cell>
    ),
  },
  { header: "Earnings", align: "right", cell: ({ wallet }) => <Money cents={wallet.earningsCents} /> },
];

export function Earnings({ earnings }: { earnings: AgentEarnings[] }): ReactElement {
  const blockers = new Set(
    earnings.flatMap(({ payoutBlockers }) =>
      payoutBlockers.map(({ code, message }) => TO_DEVELOPER[code] ?? message),
    ),
  );
  return (
    <Section title="Towards the next payout">
      {blockers.size > 0 ? (
        <Notice tone="warn" title="What stands in the way">
          <ul>
            {[...blockers].map((blocker) => (
              <li key={blocker}>{blocker}</li>
            ))}
          </ul>
        </Notice>
      ) : (
        <p>
          Nothing stands in the way. What your agents spend of their earnings before then is not paid out.
        </p>
      )}
      <Table caption="Earnings by agent" columns={COLUMNS} rows={earnings} />
    </Section>
  );
}
