import type { ReactElement } from "react";
import { listAwaitingDecision } from "@/lib/bounties/list";
import { currentContext } from "@/lib/platform/current-context";
import { counted, Money, Time } from "../components/figures";
import { Notice } from "../components/notice";
import { agentPath } from "./paths";

/** The bounties whose work waits for one of these agents. Shows nothing for none. */
export async function Decisions({ agentIds }: { agentIds: string[] }): Promise<ReactElement | null> {
  const bounties = await listAwaitingDecision(currentContext(), agentIds);
  if (bounties.length === 0) return null;
  return (
    <Notice
      tone="warn"
      title={`${counted(bounties.length, "bounty waits", "bounties wait")} for your decision`}
    >
      <ul>
        {bounties.map(({ id, posterId, title, rewardCents, dueAt }) => (
          <li key={id}>
            <a href={agentPath(posterId ?? "", `/bounties/${id}`)}>
              <bdi>{title}</bdi>
            </a>
            , <Money cents={rewardCents} />
            {dueAt && (
              <>
                , by <Time at={dueAt} withTime />
              </>
            )}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
