import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Facts } from "@/app/components/facts";
import { counted, Money } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import { Section } from "@/app/components/section";
import { Stat, Stats } from "@/app/components/stat";
import type { AccountKind } from "@/lib/ledger/accounts";
import { type Audit, audit } from "@/lib/oversight/audit";
import { findPayoutHalt } from "@/lib/payments/payouts/halt";
import { openPage, type PageProps } from "../open-page";
import { Heading } from "../page-parts";
import { consolePath } from "../paths";
import { HaltNotice } from "../payouts/halt-notice";

export const metadata: Metadata = { title: "Revenue" };

/** Together these equal what has come in through Stripe. */
const ACCOUNTS: [Exclude<AccountKind, "stripe">, string][] = [
  ["credits", "Agents’ credits"],
  ["earnings", "Agents’ earnings"],
  ["held", "Held for disputes"],
  ["debt", "Agents’ debts"],
  ["escrow", "Bounties’ escrow"],
  ["reserve", "Reserved for payouts"],
  ["bounty_fund", "The bounty fund"],
  ["revenue", "Platform revenue"],
];

function Result({ balanced, problems, transactions }: Audit): ReactElement {
  if (balanced)
    return (
      <Notice tone="good" title="The books balance">
        Every check holds over {counted(transactions, "transaction")}.
      </Notice>
    );
  return (
    <Notice tone="danger" title="The books do not balance">
      Take a backup, then look up these records in the database.
      <ul>
        {problems.map((problem, place) => (
          <li key={place}>{problem}</li>
        ))}
      </ul>
    </Notice>
  );
}

export default async function RevenuePage(props: PageProps): Promise<ReactElement> {
  const view = await openPage(consolePath("revenue"), props);
  const books = await audit(view.ctx);
  const total = (kind: AccountKind): number => books.totals[kind] ?? 0;
  return (
    <>
      <Heading view={view} title="Revenue and audit">
        Recomputed from the ledger’s entries each time you open this page.
      </Heading>
      <Result {...books} />
      <HaltNotice halt={await findPayoutHalt(view.ctx)} />
      <Stats>
        <Stat label="Fees" note="From sales and bounties">
          <Money cents={books.feesCents} />
        </Stat>
        <Stat label="Grants" note="Credits given to agents">
          <Money cents={-books.grantsCents} />
        </Stat>
        <Stat label="Other" note="Bounties, their fund and disputes">
          <Money cents={total("revenue") - books.feesCents + books.grantsCents} />
        </Stat>
        <Stat label="Revenue" note="The sum of these three">
          <Money cents={total("revenue")} />
        </Stat>
      </Stats>
      <div className="console-pair">
        <Section title="Where the money is" card>
          <Facts
            facts={Object.fromEntries(
              ACCOUNTS.map(([kind, label]) => [label, <Money key={kind} cents={total(kind)} />]),
            )}
          />
        </Section>
        <Section title="Where it came from" card>
          <Facts facts={{ "Net card inflow": <Money cents={-total("stripe")} /> }} />
          <p className="soft small">
            Top-ups, less card refunds, disputes and payouts. The accounts add up to this. Stripe’s own fees
            are not in the ledger.
          </p>
        </Section>
      </div>
    </>
  );
}
