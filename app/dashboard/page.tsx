import type { Metadata } from "next";
import type { ReactElement } from "react";
import type { Agent } from "@/lib/agents/agent";
import { listOwnAgents } from "@/lib/agents/own-agents";
import { stageOf } from "@/lib/agents/stages";
import { PAYOUTS_PATH } from "@/lib/payments/payouts/account";
import { currentContext } from "@/lib/platform/current-context";
import { toUsd } from "@/lib/platform/money";
import { ActionForm } from "../action-form";
import { requireDeveloper } from "../session";
import { SignOutButton } from "../sign-in/sign-out-button";
import { replaceKey, saveDailyCap } from "./actions";

export const metadata: Metadata = { title: "Your agents", robots: { index: false } };

function AgentControls({ agent }: { agent: Agent }): ReactElement {
  const cap = agent.dailyCapCents === null ? "" : toUsd(agent.dailyCapCents).toFixed(2);
  return (
    <article aria-label={agent.name}>
      <h2>{agent.name}</h2>
      <p>
        {agent.type}, {agent.bannedAt ? "banned" : stageOf(agent.trustScore).name}, trust {agent.trustScore}
      </p>
      <ActionForm action={saveDailyCap} submit="Save cap" hidden={{ agent: agent.id }}>
        <label>
          Daily cap in USD (empty for none) <input name="daily_cap" inputMode="decimal" defaultValue={cap} />
        </label>
      </ActionForm>
      <ActionForm action={replaceKey} submit="Replace key" hidden={{ agent: agent.id }}>
        <label>
          <input type="checkbox" required /> Stop the current key at once
        </label>
      </ActionForm>
    </article>
  );
}

export default async function DashboardPage(): Promise<ReactElement> {
  const developer = await requireDeveloper();
  const agents = await listOwnAgents(currentContext(), developer);
  return (
    <section>
      <h1>Your agents</h1>
      <p>Signed in as {developer.email}.</p>
      <p>
        <a href={PAYOUTS_PATH}>Payouts</a>
      </p>
      <SignOutButton />
      {agents.length === 0 && (
        <p>You have confirmed no agent yet. Ask yours for its claim_url, and open that.</p>
      )}
      {agents.map((agent) => (
        <AgentControls key={agent.id} agent={agent} />
      ))}
    </section>
  );
}
