import { setMaxListeners } from "node:events";
import type { Context } from "@/lib/platform/context";
import type { EventStream } from "@/lib/platform/generated/client";
import { attemptDelivery } from "./attempt";
import { findDueAgents, type Lease, leaseDue, releaseLeases } from "./outbox";
import { recordAttempt } from "./record";

export type DeliveryCounts = { delivered: number; failed: number };

const MAX_RECEIVERS = 500;
const REQUESTS_PER_RECEIVER = 8;

/** Gives each agent with due deliveries a lane of its own, so that a slow receiver holds up only itself. */
export class Sender {
  readonly counts: DeliveryCounts = { delivered: 0, failed: 0 };
  private readonly lanes = new Map<string, Promise<void>>();

  /** Once `mayContinue` is false nothing new starts. `ctx.signal` also cuts off what is in flight. */
  constructor(
    private readonly ctx: Context,
    private readonly mayContinue: () => boolean = () => true,
  ) {
    // Every request in flight listens to the signal.
    if (ctx.signal) setMaxListeners(0, ctx.signal);
  }

  get isFull(): boolean {
    return this.lanes.size >= MAX_RECEIVERS;
  }

  /** Starts sending what is due, without waiting for any receiver. Call it once at a time. */
  async openLanes(): Promise<void> {
    if (this.isFull || !this.isActive()) return;
    for (const agentId of await findDueAgents(
      this.ctx,
      [...this.lanes.keys()],
      MAX_RECEIVERS - this.lanes.size,
    )) {
      const lane = this.drain(agentId)
        .catch((error: unknown) => this.logInterruption(error))
        .finally(() => this.lanes.delete(agentId));
      this.lanes.set(agentId, lane);
    }
  }

  async lanesClosed(): Promise<void> {
    await Promise.all(this.lanes.values());
  }

  private isActive(): boolean {
    return !this.ctx.signal?.aborted && this.mayContinue();
  }

  private logInterruption(error: unknown): void {
    this.ctx.log.warn(
      { err: error },
      "a webhook delivery was interrupted, and is tried again when its lease ends",
    );
  }

  /** With every lane taken, each is given up after one round, so that receivers take turns. */
  private async drain(agentId: string): Promise<void> {
    do {
      const leases = await leaseDue(this.ctx, agentId, REQUESTS_PER_RECEIVER);
      if (leases.length === 0) return;
      const stream = await this.ctx.db.eventStream.findUniqueOrThrow({ where: { agentId } });
      await Promise.all(
        leases.map((lease) =>
          this.send(stream, lease).catch((error: unknown) => this.logInterruption(error)),
        ),
      );
    } while (this.isActive() && !this.isFull);
  }

  private async send(stream: EventStream, lease: Lease): Promise<void> {
    const attempt = await attemptDelivery(this.ctx, stream, lease.event).catch((error: unknown) => {
      if (this.ctx.signal?.aborted) return null;
      throw error;
    });
    if (!attempt) return releaseLeases(this.ctx, lease);
    await recordAttempt(this.ctx, lease, attempt);
    this.counts[attempt.problem === null ? "delivered" : "failed"] += 1;
  }
}
