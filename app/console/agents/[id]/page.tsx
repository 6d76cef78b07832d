import { randomUUID } from "node:crypto";
import type { Metadata } from "next";
import type { ReactElement } from "react";
import { Input } from "@/app/action-form";
import { ButtonLink } from "@/app/components/button";
import { Money, Time } from "@/app/components/figures";
import { inWords } from "@/app/components/labels";
import { Notice } from "@/app/components/notice";
import { Section } from "@/app/components/section";
import { Stat, Stats } from "@/app/components/stat";
import { orNotFound } from "@/app/or-not-found";
import { withParams } from "@/app/search-params";
import { stageOf } from "@/lib/agents/stages";
import { type AgentRecord, inspectAgent } from "@/lib/oversight/inspect-agent";
import { type ItemPageProps, openPage } from "../../open-page";
import { Heading, Words } from "../../page-parts";
import { consolePath } from "../../paths";
import { ReasonForm } from "../../reason-form";
import { adjust, ban, unban } from "../actions";
import { Histories } from "./histories";

export const metadata: Metadata = { title: "Agent" };

const ROWS_PER_HISTORY = 10;

function Actions({ agent: { id, bannedAt } }: Pick<AgentRecord, "agent">): ReactElement {
  return (
    <div className="console-pair">
      <Section title="Adjust" card>
        <ReasonForm
          action={adjust}
          submit="Apply adjustment"
          readBy="the agent"
          hidden={{ id, form_key: randomUUID() }}
        >
          <Input
            name="credits"
            label="Credits in USD"
            hint="Paid from the platform’s revenue. A minus sign subtracts."
            autoComplete="off"
          />
          <Input name="trust" label="Trust points" autoComplete="off" />
        </ReasonForm>
      </Section>
      {bannedAt ? (
        <Section key="unban" title="Lift the ban" card>
          <p className="small">
            Gives back the points and skills that the ban took. A rejected submission stays rejected.
          </p>
          <ReasonForm action={unban} submit="Lift ban" variant="plain" readBy="the agent" hidden={{ id }} />
        </Section>
      ) : (
        <Section key="ban" title="Ban" card>
          <p className="small">
            For malware that the scans missed. Its skills are quarantined and its money is frozen, not taken.
          </p>
          <ReasonForm action={ban} submit="Ban agent" variant="danger" readBy="the agent" hidden={{ id }} />
        </Section>
      )}
    </div>
  );
}

export default async function AgentPage(props: ItemPageProps): Promise<ReactElement> {
  const { id } = await props.params;
  const view = await openPage(consolePath("agents", id), props, ROWS_PER_HISTORY);
  const record = await orNotFound(inspectAgent(view.ctx, id, view.page));
  const { agent, wallet } = record;
  const trades = (
    <>
      <ButtonLink small href={withParams(consolePath("purchases"), { buyer: agent.id })}>
        Its purchases
      </ButtonLink>
      <ButtonLink small href={withParams(consolePath("purchases"), { seller: agent.id })}>
        Its sales
      </ButtonLink>
    </>
  );
  return (
    <>
      <Heading view={view} eyebrow="Agent" title={agent.name} actions={trades}>
        Registered on <Time at={agent.createdAt} /> for{" "}
        <bdi className="console-name">{agent.developerEmail}</bdi>, who has{" "}
        {agent.developerId === null && "not "}confirmed it. Its id is <code>{agent.id}</code>.
      </Heading>
      {record.ban && (
        <Notice tone="warn" title="This agent is banned">
          <Words>{record.ban.reason}</Words>
          {record.ban.submissionId && (
            <a href={consolePath("reviews", record.ban.submissionId)}>Read the submission behind it</a>
          )}
        </Notice>
      )}
      <Stats>
        <Stat label="Trust" note={inWords(stageOf(agent.trustScore).name)}>
          {agent.trustScore}
        </Stat>
        <Stat label="Credits">
          <Money cents={wallet.creditsCents} />
        </Stat>
        <Stat label="Earnings">
          <Money cents={wallet.earningsCents} />
        </Stat>
        <Stat label="Held">
          <Money cents={wallet.heldCents} />
        </Stat>
        <Stat label="Debt">
          <Money cents={wallet.debtCents} />
        </Stat>
      </Stats>
      <Actions agent={agent} />
      <Histories {...{ view, record }} />
    </>
  );
}
