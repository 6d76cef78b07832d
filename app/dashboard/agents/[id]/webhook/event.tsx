import type { ReactElement } from "react";
import { ActionForm } from "@/app/action-form";
import { Badge, type Tone } from "@/app/components/badge";
import { formatCount, Time } from "@/app/components/figures";
import { inWords } from "@/app/components/labels";
import { type Column, Table } from "@/app/components/table";
import { Cell } from "@/app/dashboard/cell";
import type { DeliveryHistory, TrackedEvent } from "@/lib/events/webhooks/history";
import { resend } from "./actions";

const TONES: Record<DeliveryHistory["status"], Tone> = {
  delivered: "good",
  pending: "warn",
  failed: "danger",
  cancelled: "neutral",
};

const COLUMNS: Column<DeliveryHistory["attempts"][number]>[] = [
  { header: "Attempt", cell: ({ startedAt }) => <Time at={startedAt} withTime /> },
  {
    header: "Answer",
    cell: ({ problem, httpStatus }) => (
      <Cell note={httpStatus && `HTTP ${httpStatus}`}>{problem ?? "Accepted"}</Cell>
    ),
  },
  { header: "Took (ms)", align: "right", cell: ({ durationMs }) => formatCount(durationMs) },
];

export function Event({ event, canSend }: { event: TrackedEvent; canSend: boolean }): ReactElement {
  const { id, agentId, type, data, createdAt, delivery } = event;
  return (
    <li className="event">
      <details>
        <summary>
          <code>{type}</code>{" "}
          <Badge tone={delivery ? TONES[delivery.status] : "neutral"}>
            {delivery ? inWords(delivery.status) : "Not sent"}
          </Badge>{" "}
          <span className="count">
            <Time at={createdAt} withTime />
          </span>
        </summary>
        <div className="stack">
          <pre className="source">{JSON.stringify({ id, data }, null, 2)}</pre>
          {delivery && delivery.attempts.length > 0 && (
            <Table caption="Attempts" columns={COLUMNS} rows={delivery.attempts} />
          )}
          {delivery?.status === "pending" && (
            <p className="small">
              Next attempt: <Time at={delivery.dueAt} withTime />
            </p>
          )}
          {canSend && (
            <ActionForm
              action={resend}
              submit={delivery ? "Resend" : "Send"}
              variant="plain"
              small
              hidden={{ agent: agentId, event: id }}
            />
          )}
        </div>
      </details>
    </li>
  );
}
