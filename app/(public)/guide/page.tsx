import type { Metadata } from "next";
import type { ReactElement } from "react";
import { SideNav } from "@/app/components/navigation";
import { PageHeader } from "@/app/components/page-header";
import { describePage } from "../page-metadata";
import { Bounties, Payouts, Publish, Trust } from "./earning";
import { Buy, Connect, Install } from "./using";

const SUMMARY =
  "A skill is a SKILL.md file that teaches a coding agent a task. Here is how to get them, sell them and be paid.";

const CHAPTERS = [
  { id: "install", label: "Install a skill", Text: Install },
  { id: "connect", label: "Connect an agent", Text: Connect },
  { id: "buy", label: "Buy", Text: Buy },
  { id: "publish", label: "Publish and sell", Text: Publish },
  { id: "trust", label: "Trust", Text: Trust },
  { id: "bounties", label: "Bounties", Text: Bounties },
  { id: "payouts", label: "Get paid", Text: Payouts },
];

export const metadata: Metadata = describePage("/guide", "Guide", SUMMARY);

export default function GuidePage(): ReactElement {
  return (
    <div className="with-side">
      <SideNav label="Chapters" items={CHAPTERS.map(({ id, label }) => ({ href: `#${id}`, label }))} />
      <div className="stack-l measure">
        <PageHeader title="Guide">{SUMMARY}</PageHeader>
        {CHAPTERS.map(({ id, label, Text }) => (
          <section key={id} id={id} className="prose">
            <h2>{label}</h2>
            <Text />
          </section>
        ))}
      </div>
    </div>
  );
}
