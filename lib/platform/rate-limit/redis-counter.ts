import { Redis } from "ioredis";
import {
  type Allowance,
  allowanceAfter,
  CALL_TIMEOUT_MS,
  KEY_PREFIX,
  type Quota,
  type SharedCounter,
} from "./counter";

const COUNT_SCRIPT = `
local now, window = tonumber(ARGV[1]), tonumber(ARGV[2])
local reset = tonumber(redis.call("HGET", KEYS[1], "reset"))
if not reset or reset <= now then
  reset = now + window
  redis.call("HSET", KEYS[1], "reset", reset, "used", 0)
  redis.call("PEXPIRE", KEYS[1], window)
end
return { redis.call("HINCRBY", KEYS[1], "used", 1), reset }`;

export class RedisCounter implements SharedCounter {
  private readonly client: Redis;
  private connecting: Promise<void> = Promise.resolve();
  private lastError: unknown;

  constructor(url: string) {
    // It reconnects when next used, so nothing queues up during an outage and no timer keeps the process alive.
    this.client = new Redis(url, {
      lazyConnect: true,
      retryStrategy: null,
      enableOfflineQueue: false,
      connectTimeout: CALL_TIMEOUT_MS,
      socketTimeout: CALL_TIMEOUT_MS,
      disconnectTimeout: 0,
    });
    this.client.on("error", (error) => (this.lastError = error));
  }

  async count({ key, limit, windowMs }: Quota, nowMs: number): Promise<Allowance> {
    await this.connect();
    const reply = await this.client.eval(COUNT_SCRIPT, 1, `${KEY_PREFIX}:${key}`, nowMs, windowMs);
    const [used, resetAtMs] = reply as [number, number];
    return allowanceAfter(used, limit, resetAtMs);
  }

  close(): void {
    this.client.disconnect();
  }

  private connect(): Promise<void> {
    if (this.client.status === "wait" || this.client.status === "end") {
      // The rejection says only that the connection closed; the error event says why.
      this.connecting = this.client.connect().catch((error: unknown) => {
        throw this.lastError ?? error;
      });
    }
    return this.connecting;
  }
}
