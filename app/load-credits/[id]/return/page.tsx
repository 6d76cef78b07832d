import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import { PageHeader } from "@/app/components/page-header";
import type { SearchParams } from "@/app/search-params";
import { finishCheckout, loadCreditsPath } from "@/lib/payments/top-ups/checkout";
import type { TopUp } from "@/lib/payments/top-ups/top-up";
import { currentContext } from "@/lib/platform/current-context";
import { formatUsd } from "@/lib/platform/money";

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

function describe({ status, amountCents, creditedCents }: TopUp): readonly [title: string, text: string] {
  if (status !== "paid") return UNPAID[status];
  const rest =
    creditedCents < amountCents ? ` The rest of the ${formatUsd(amountCents)} was refunded or disputed.` : "";
  return ["Payment received", `${formatUsd(creditedCents)} was credited to the agent.${rest}`];
}

type Props = { params: Promise<{ id: string }>; searchParams: Promise<SearchParams> };

export default async function ReturnPage({ params, searchParams }: Props): Promise<ReactElement> {
  const [{ id }, { session_id: sessionId }] = await Promise.all([params, searchParams]);
  const topUp = await finishCheckout(currentContext(), String(sessionId));
  if (topUp?.agentId !== id) notFound();
  const [title, text] = describe(topUp);
  return (
    <div className="stack">
      <PageHeader title={title}>{text}</PageHeader>
      <p>
        <a href={loadCreditsPath(id)}>Make another payment</a>
      </p>
    </div>
  );
}
