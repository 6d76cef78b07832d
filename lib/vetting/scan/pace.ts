import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;

export type Pace = () => Promise<void>;

/** Await the result between pieces of work: it lets other requests run whenever a slice of time is used up. */
export function startPace(): Pace {
  let sliceStart = performance.now();
  return async (): Promise<void> => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await setImmediate();
    sliceStart = performance.now();
  };
}
