import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { releaseLeases } from "./outbox";
import { Sender } from "./sender";
import { listenForWakes } from "./wake";

/** Polling finds retries, and what other instances queued. */
const POLL_MS = SECOND_MS;
/** A burst of purchases shares one look at the outbox. */
const MIN_GAP_MS = 50;

/** Sends webhooks until stopped. Stopping cuts off the attempts in flight, which are due again at once. */
export function startDeliveryWorker(ctx: Context): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const sender = new Sender({ ...ctx, signal: stopping.signal });
  const logFault = (error: unknown): void =>
    ctx.log.warn({ err: error }, "the webhook outbox cannot be read");
  let wake = (): void => undefined;

  const run = async (): Promise<void> => {
    // One process has the embedded database, so any lease in it is a dead process's.
    if (ctx.database.kind === "embedded") await releaseLeases(ctx).catch(logFault);
    while (!stopping.signal.aborted) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const poll = setTimeout(wake, POLL_MS);
      await sender.openLanes().catch(logFault);
      await Promise.all([woken, sleep(MIN_GAP_MS)]);
      clearTimeout(poll);
    }
    await sender.lanesClosed();
  };
  listenForWakes(ctx, () => wake());
  const running = run();

  const stop = (): Promise<void> => {
    listenForWakes(ctx, null);
    stopping.abort();
    wake();
    return running;
  };
  return { stop };
}
