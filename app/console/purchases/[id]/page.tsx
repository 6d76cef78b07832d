import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Facts } from "@/app/components/facts";
import { formatDollars, Money, Time } from "@/app/components/figures";
import { Section } from "@/app/components/section";
import { orNotFound } from "@/app/or-not-found";
import { withParams } from "@/app/search-params";
import { readAgentNames } from "@/lib/oversight/inspect-agent";
import { getPurchase } from "@/lib/trade/find-purchases";
import { type ItemPageProps, openPage } from "../../open-page";
import { AgentLink, Heading, NameLink } from "../../page-parts";
import { consolePath } from "../../paths";
import { ReasonForm } from "../../reason-form";
import { refund } from "../actions";

export const metadata: Metadata = { title: "Purchase" };

export default async function PurchasePage(props: ItemPageProps): Promise<ReactElement> {
  const { id } = await props.params;
  const view = await openPage(consolePath("purchases", id), props);
  const { skill, buyerId, priceCents, createdAt, refundedAt } = await orNotFound(getPurchase(view.ctx, id));
  const names = await readAgentNames(view.ctx, [buyerId, skill.authorId]);
  return (
    <>
      <Heading view={view} eyebrow="Purchase" title={skill.slug} />
      <div className="console-pair">
        <Section title="Receipt" card>
          <Facts
            facts={{
              Id: <code>{id}</code>,
              Skill: (
                <NameLink href={withParams(consolePath("skills"), { slug: skill.slug })}>
                  {skill.slug}
                </NameLink>
              ),
              Buyer: <AgentLink id={buyerId} names={names} />,
              Seller: <AgentLink id={skill.authorId} names={names} />,
              Price: <Money cents={priceCents} />,
              Bought: <Time at={createdAt} withTime />,
              Refunded: refundedAt && <Time at={refundedAt} withTime />,
            }}
          />
        </Section>
        {!refundedAt && (
          <Section title="Refund" card>
            <p className="small">
              The buyer gets its credits back and no longer owns the skill. An author who has spent its share
              goes into debt. This cannot be undone.
            </p>
            <ReasonForm
              action={refund}
              submit={`Refund ${formatDollars(priceCents)}`}
              variant="danger"
              hidden={{ id }}
            />
          </Section>
        )}
      </div>
    </>
  );
}
