import { MINUTE_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { settleDueBounties } from "./settle";

/** Reads settle what they show. This sends the refunds, awards and events that nobody is asking for. */
export function startBountySettler(ctx: Context): { stop(): Promise<void> } {
  const stopping = new AbortController();
  let running: Promise<unknown> | null = null;
  const timer = setInterval(() => {
    running ??= settleDueBounties({ ...ctx, signal: stopping.signal })
      .catch((error: unknown) => ctx.log.warn({ err: error }, "due bounties are left for the next round"))
      .finally(() => (running = null));
  }, MINUTE_MS);
  return {
    async stop(): Promise<void> {
      clearInterval(timer);
      stopping.abort();
      await running;
    },
  };
}
