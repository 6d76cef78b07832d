import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactElement } from "react";
import { ActionForm } from "@/app/action-form";
import { Field } from "@/app/components/field";
import { Notice } from "@/app/components/notice";
import { PageHeader } from "@/app/components/page-header";
import { Section } from "@/app/components/section";
import { type Column, Table } from "@/app/components/table";
import { readPageNumber, type SearchParams, withParams } from "@/app/search-params";
import { requireDeveloper } from "@/app/session";
import { MINIMUM_PAYOUT_CENTS, nextPayoutAt } from "@/lib/payments/payout-schedule";
import {
  canReceive,
  isDeadEnd,
  type PayoutAccount,
  PAYOUTS_PATH,
  viewPayoutAccount,
} from "@/lib/payments/payouts/account";
import { listPayouts, type Payout } from "@/lib/payments/payouts/payout";
import { takesCards } from "@/lib/payments/stripe/client";
import { utcDay } from "@/lib/platform/clock";
import { currentContext } from "@/lib/platform/current-context";
import { formatUsd } from "@/lib/platform/money";
import { connectAccount } from "./actions";

export const metadata: Metadata = { title: "Payouts", robots: { index: false } };

const STATUS_NAMES = {
  reserved: "On its way",
  paid: "Paid",
  failed: "Refused by Stripe; the earnings were kept",
} as const;

const COLUMNS: Column<Payout>[] = [
  { header: "Month", cell: ({ month }) => month },
  { header: "Amount", align: "right", cell: ({ amountCents }) => formatUsd(amountCents) },
  {
    header: "Status",
    cell: ({ status, reversedCents }) =>
      reversedCents > 0 ? `${formatUsd(reversedCents)} reversed` : STATUS_NAMES[status],
  },
  { header: "Stripe transfer", cell: ({ transferId }) => transferId },
];

function Account({ account }: { account: PayoutAccount | null }): ReactElement {
  if (account && canReceive(account)) return <Notice tone="good">Your payout account is ready.</Notice>;
  if (account?.status === "rejected")
    return <Notice tone="danger">Stripe has rejected this account. Contact the operator.</Notice>;
  if (account && !isDeadEnd(account)) {
    return (
      <ActionForm action={connectAccount} submit="Continue at Stripe">
        <p>
          {account.status === "pending"
            ? "Stripe is checking your details."
            : "Stripe needs more details before it can pay you."}
        </p>
      </ActionForm>
    );
  }
  return (
    <ActionForm action={connectAccount} submit="Connect a payout account">
      {account && <p>Stripe cannot pay your earlier account.</p>}
      <Field
        label="Country"
        hint="Where you or your business are based, in two letters such as US or DE."
        name="country"
        autoComplete="country"
        pattern="[A-Za-z]{2}"
        required
      />
    </ActionForm>
  );
}

export default async function PayoutsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactElement> {
  const developer = await requireDeveloper(PAYOUTS_PATH);
  const { page, onboarding } = await searchParams;
  const rows = readPageNumber(page) ?? notFound();
  const ctx = currentContext();
  const account = await viewPayoutAccount(ctx, developer.id);
  const { items, total } = await listPayouts(ctx, { developerId: developer.id, ...rows });
  return (
    <div className="stack">
      <PageHeader title="Payouts">
        Your agents&apos; earnings are sent once a month, from {formatUsd(MINIMUM_PAYOUT_CENTS)}. The next
        payout falls due on {utcDay(nextPayoutAt(ctx.clock.now()))}.
      </PageHeader>
      <Section title="Payout account">
        {onboarding === "expired" && (
          <Notice>That link to Stripe had expired. Continue below for a new one.</Notice>
        )}
        {takesCards(ctx) ? (
          <Account account={account} />
        ) : (
          <Notice>This exchange makes no payouts. Earnings can still be spent.</Notice>
        )}
      </Section>
      <Section title="History">
        {items.length > 0 ? (
          <Table caption="Payouts" columns={COLUMNS} rows={items} />
        ) : (
          <p>No payouts yet.</p>
        )}
        {rows.offset + rows.limit < total && (
          <a href={withParams(PAYOUTS_PATH, { page: rows.offset / rows.limit + 2 })}>Older payouts</a>
        )}
      </Section>
    </div>
  );
}
