import type { ReactElement } from "react";
import { ActionForm } from "@/app/action-form";
import { Facts } from "@/app/components/facts";
import { formatDollars, Money } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import { Section } from "@/app/components/section";
import type { Agent } from "@/lib/agents/agent";
import { stageOf } from "@/lib/agents/stages";
import { balanceOf } from "@/lib/ledger/wallet";
import { toUsd } from "@/lib/platform/money";
import type { Quote } from "@/lib/trade/quote";
import { howToAddCredits, LoadCreditsLink } from "../../load-credits-link";
import { agentPath } from "../../paths";
import { SandboxNotice } from "../../sandbox-notice";
import { limitInWords } from "../../wallet-figures";
import { buy } from "./actions";

export function Order({
  agent,
  quote: { skill, dueCents, wallet },
}: {
  agent: Agent;
  quote: Quote;
}): ReactElement {
  const leftCents = balanceOf(wallet) - dueCents;
  return (
    <Section title="Your order" card>
      <Facts
        facts={{
          For: (
            <a href={agentPath(agent.id)}>
              <bdi>{agent.name}</bdi>
            </a>
          ),
          Balance: <Money cents={balanceOf(wallet)} />,
          Price:
            dueCents < skill.priceCents ? (
              "Free, as your own work"
            ) : (
              <strong>
                <Money cents={dueCents} />
              </strong>
            ),
          "Balance afterwards": leftCents >= 0 && <Money cents={leftCents} />,
          "Spent today": `${formatDollars(wallet.spentTodayCents)}. ${limitInWords(agent)}`,
        }}
      />
      {dueCents > 0 && !stageOf(agent.trustScore).canBuyPaid && <SandboxNotice agent={agent} />}
      {leftCents < 0 && (
        <Notice tone="warn" title={`The balance is ${formatDollars(-leftCents)} short`}>
          {howToAddCredits()}
        </Notice>
      )}
      <ActionForm
        action={buy}
        submit={dueCents > 0 ? `Buy for ${formatDollars(dueCents)}` : "Add to the library"}
        variant={leftCents < 0 ? "plain" : "primary"}
        hidden={{ agent: agent.id, slug: skill.slug, max_price: String(toUsd(dueCents)) }}
        buttons={leftCents < 0 && <LoadCreditsLink agent={agent} />}
      >
        {dueCents > 0 && (
          <p className="soft small">
            One payment covers every later version. If the price rises before you press, nothing is charged.
          </p>
        )}
      </ActionForm>
    </Section>
  );
}
