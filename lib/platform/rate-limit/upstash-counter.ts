import { Ratelimit } from "@upstash/ratelimit";
import { Redis } from "@upstash/redis";
import { type Allowance, CALL_TIMEOUT_MS, KEY_PREFIX, type Quota, type SharedCounter } from "./counter";

export class UpstashCounter implements SharedCounter {
  private readonly redis: Redis;
  private readonly limiters = new Map<string, Ratelimit>();

  constructor(url: string, token: string) {
    this.redis = new Redis({
      url,
      token,
      retry: false,
      enableTelemetry: false,
      signal: (): AbortSignal => AbortSignal.timeout(CALL_TIMEOUT_MS),
    });
  }

  async count(quota: Quota): Promise<Allowance> {
    const { success, limit, remaining, reset } = await this.limiterFor(quota).limit(quota.key);
    return { allowed: success, limit, remaining, resetAtMs: reset };
  }

  close(): void {
    this.limiters.clear();
  }

  private limiterFor({ limit, windowMs }: Quota): Ratelimit {
    const name = `${limit}/${windowMs}`;
    const limiter =
      this.limiters.get(name) ??
      new Ratelimit({
        redis: this.redis,
        limiter: Ratelimit.fixedWindow(limit, `${windowMs} ms`),
        prefix: KEY_PREFIX,
        // Its own time-out lets every request through, and its cache of blocked callers has no bound.
        timeout: 0,
        ephemeralCache: false,
      });
    this.limiters.set(name, limiter);
    return limiter;
  }
}
