import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import type { Tone } from "@/app/components/badge";
import { ButtonLink } from "@/app/components/button";
import { Facts } from "@/app/components/facts";
import { formatDollars, Money, Time } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import { PromptCard } from "@/app/components/prompt-card";
import { agentPath } from "@/app/dashboard/paths";
import type { SearchParams } from "@/app/search-params";
import { signedInDeveloper } from "@/app/session";
import { getAgent } from "@/lib/agents/agent";
import { finishCheckout, loadCreditsPath } from "@/lib/payments/top-ups/checkout";
import type { TopUp } from "@/lib/payments/top-ups/top-up";
import { currentContext } from "@/lib/platform/current-context";

export const metadata: Metadata = { title: "Your payment", robots: { index: false } };

const UNPAID = {
  open: [
    "Payment not confirmed yet",
    "If you have paid, the credits arrive by themselves. Reload this page to check.",
  ],
  processing: [
    "Payment on its way",
    "This way of paying can take some days. The credits arrive when it has cleared.",
  ],
  failed: ["Payment failed", "Nothing was credited."],
  expired: ["Checkout expired", "Nothing was charged."],
} as const;

const TONES: Partial<Record<TopUp["status"], Tone>> = { paid: "good", failed: "danger" };

function describe({ status, amountCents, creditedCents }: TopUp): readonly [title: string, text: string] {
  if (status !== "paid") return UNPAID[status];
  const rest =
    creditedCents < amountCents
      ? ` The rest of the ${formatDollars(amountCents)} was refunded or disputed.`
      : "";
  return ["Payment received", `${formatDollars(creditedCents)} was credited to the agent.${rest}`];
}

type Props = { params: Promise<{ id: string }>; searchParams: Promise<SearchParams> };

export default async function ReturnPage({ params, searchParams }: Props): Promise<ReactElement> {
  const [{ id }, { session_id: sessionId }] = await Promise.all([params, searchParams]);
  const topUp = await finishCheckout(currentContext(), String(sessionId));
  if (topUp?.agentId !== id) notFound();
  // Anyone may pay for an agent, but only its developer has a dashboard for it.
  const developer = await signedInDeveloper();
  const isOwn = developer !== null && (await getAgent(currentContext(), id)).developerId === developer.id;
  const [title, text] = describe(topUp);
  return (
    <PromptCard title={title}>
      <Notice tone={TONES[topUp.status] ?? "info"}>{text}</Notice>
      <Facts
        facts={{
          Amount: <Money cents={topUp.amountCents} />,
          Started: <Time at={topUp.createdAt} withTime />,
          Agent: <code>{id}</code>,
        }}
      />
      <div className="row">
        {isOwn && (
          <ButtonLink variant="primary" href={agentPath(id)}>
            See the balance
          </ButtonLink>
        )}
        <ButtonLink href={loadCreditsPath(id)}>Make another payment</ButtonLink>
      </div>
    </PromptCard>
  );
}
