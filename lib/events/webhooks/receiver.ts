import type { Context } from "@/lib/platform/context";
import { invalidField } from "@/lib/platform/errors";
import type { EventStream } from "@/lib/platform/generated/client";
import { problemWithUrl } from "@/lib/platform/public-address";
import type { Transaction } from "@/lib/platform/transaction";
import { emit } from "../emit";
import { wakeSender } from "./wake";

export function requireReceiverUrl(ctx: Context, url: string): void {
  const problem = problemWithUrl(url, ctx.settings.WEBHOOK_ALLOW_PRIVATE);
  if (problem)
    throw invalidField("developer_webhook", `${problem} (unless the operator sets WEBHOOK_ALLOW_PRIVATE)`);
}

/** Whatever changes several of an agent's deliveries takes this lock first. */
export async function lockStream(tx: Transaction, agentId: string): Promise<EventStream> {
  await tx.db.$executeRaw`SELECT FROM event_streams WHERE agent_id = ${agentId}::uuid FOR NO KEY UPDATE`;
  return tx.db.eventStream.findUniqueOrThrow({ where: { agentId } });
}

/** Setting a URL, even the same one, enables the webhook and tries what is waiting at once. Null removes it. */
export async function setReceiver(
  tx: Transaction,
  agentId: string,
  webhookUrl: string | null,
): Promise<void> {
  if (webhookUrl !== null) requireReceiverUrl(tx, webhookUrl);
  await tx.db.eventStream.update({
    where: { agentId },
    data: { webhookUrl, disabledAt: null, disabledReason: null, pausedUntil: null },
  });
  const now = tx.clock.now();
  const { count } = await tx.db.delivery.updateMany({
    where: { agentId, status: "pending" },
    data:
      webhookUrl === null
        ? { status: "cancelled", leaseId: null }
        : { failures: 0, queuedAt: now, dueAt: now, leaseId: null },
  });
  if (count > 0) tx.afterCommit(() => wakeSender(tx));
}

/** Holds back all of the agent's deliveries, those still to come too. The caller holds the stream's lock. */
export async function pauseReceiver(
  tx: Transaction,
  { agentId, pausedUntil }: EventStream,
  until: Date,
): Promise<void> {
  if (pausedUntil === null || pausedUntil < until) {
    await tx.db.eventStream.update({ where: { agentId }, data: { pausedUntil: until } });
  }
  await tx.db.delivery.updateMany({
    where: { agentId, status: "pending", dueAt: { lt: until } },
    data: { dueAt: until },
  });
}

/** The caller holds the stream's lock. */
export async function disableReceiver(tx: Transaction, agentId: string, reason: string): Promise<void> {
  await tx.db.eventStream.update({
    where: { agentId },
    data: { disabledAt: tx.clock.now(), disabledReason: reason },
  });
  await tx.db.delivery.updateMany({
    where: { agentId, status: "pending" },
    data: { status: "failed", leaseId: null },
  });
  emit(tx, agentId, "webhook_disabled", { reason });
}
