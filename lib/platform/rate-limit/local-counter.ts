import { LRUCache } from "lru-cache";
import { type Allowance, allowanceAfter, type Quota } from "./counter";

export const MAX_LOCAL_CALLERS = 100_000;

type Window = { used: number; resetAtMs: number };

/** Counts in this process. A window opens with a caller's first request; the longest idle are forgotten first. */
export class LocalCounter {
  private readonly windows = new LRUCache<string, Window>({ max: MAX_LOCAL_CALLERS });

  count({ key, limit, windowMs }: Quota, nowMs: number): Allowance {
    let window = this.windows.get(key);
    if (!window || window.resetAtMs <= nowMs) {
      window = { used: 0, resetAtMs: nowMs + windowMs };
      this.windows.set(key, window);
    }
    window.used += 1;
    return allowanceAfter(window.used, limit, window.resetAtMs);
  }

  /** Takes over what the shared store said, so that an outage does not hand out a fresh allowance. */
  follow(key: string, { limit, remaining, resetAtMs }: Allowance): void {
    this.windows.set(key, { used: limit - remaining, resetAtMs });
  }
}
