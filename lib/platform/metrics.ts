import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { SECOND_MS } from "./clock";
import { type Context, defineService } from "./context";

const DURATION_BUCKETS_SECONDS = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

type Metrics = { registry: Registry; requests: Histogram; watchesProcess: boolean };

const metricsOf = defineService("metrics", ({ database: { pool } }): Metrics => {
  const registry = new Registry();
  const requests = new Histogram({
    name: "exchange_request_duration_seconds",
    help: "API requests that this instance answered, by route pattern.",
    labelNames: ["method", "route", "status"],
    buckets: DURATION_BUCKETS_SECONDS,
    registers: [registry],
  });
  const connections: Gauge = new Gauge({
    name: "exchange_database_connections",
    help: "This instance's connections, and the queries that wait for one.",
    labelNames: ["state"],
    registers: [registry],
    collect(): void {
      connections.set({ state: "busy" }, pool.totalCount - pool.idleCount);
      connections.set({ state: "idle" }, pool.idleCount);
      connections.set({ state: "waiting" }, pool.waitingCount);
    },
  });
  return { registry, requests, watchesProcess: false };
});

export function observeRequest(
  ctx: Context,
  labels: { method: string; route: string; status: number },
  durationMs: number,
): void {
  metricsOf(ctx).requests.observe(labels, durationMs / SECOND_MS);
}

export type Reading = { name: string; help: string; value: number };

/** Prometheus's text format: this instance's own figures, and the readings given. */
export async function renderMetrics(ctx: Context, readings: Reading[]): Promise<string> {
  const metrics = metricsOf(ctx);
  // Watching the event loop costs a timer, so it starts with the first scrape.
  if (!metrics.watchesProcess) collectDefaultMetrics({ register: metrics.registry });
  metrics.watchesProcess = true;

  const now = new Registry();
  for (const { name, help, value } of readings) new Gauge({ name, help, registers: [now] }).set(value);
  return `${await metrics.registry.metrics()}\n${await now.metrics()}`;
}
