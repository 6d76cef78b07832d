import { type Context, defineService } from "./context";

type Background = { ctx: Context; running: Set<Promise<void>> };

async function settle({ running }: Background): Promise<void> {
  await Promise.all(running);
}

const background = defineService("background", (ctx): Background => ({ ctx, running: new Set() }), settle);

/** Starts work that no request waits for. A failure is only logged, and a crash loses it. */
export function inBackground(caller: Context, what: string, work: (ctx: Context) => Promise<void>): void {
  const { ctx, running } = background(caller);
  const task: Promise<void> = work(ctx)
    .catch((error: unknown) => ctx.log.warn({ err: error }, `${what} failed`))
    .finally(() => running.delete(task));
  running.add(task);
}

/** Resolves once all work that was started so far has ended. */
export function backgroundSettled(ctx: Context): Promise<void> {
  return settle(background(ctx));
}
