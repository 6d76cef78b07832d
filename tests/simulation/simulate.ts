// npm run simulate -- [--steps 50000] [--seed WORD] [--replay HISTORY]
import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";
import { startPostgres } from "../../scripts/services/postgres.mjs";
import { createTally } from "./tally";

const PROGRESS_EVERY = 10;

const { values: options } = parseArgs({
  options: {
    steps: { type: "string", default: "50000" },
    seed: { type: "string", default: randomBytes(4).toString("hex") },
    replay: { type: "string" },
  },
});
if (!/^[1-9]\d*$/.test(options.steps)) {
  console.error("--steps must be a whole number above 0, such as 50000.");
  process.exit(2);
}

const postgres = process.env.TEST_POSTGRES_URL ? null : await startPostgres();
if (postgres) process.env.TEST_POSTGRES_URL = postgres.url;
process.once("exit", () => void postgres?.stop());
// Loaded only now, as it reads that setting.
const { runHistory, STEPS, STEPS_PER_HISTORY } = await import("./history");

const length = Math.ceil(Number(options.steps) / STEPS_PER_HISTORY);
const seeds = options.replay
  ? [options.replay]
  : Array.from({ length }, (_, index) => `${options.seed}-${index + 1}`);
const database = process.env.TEST_POSTGRES_URL ? "PostgreSQL" : "the embedded database";
console.log(
  `Seed ${options.replay ?? options.seed}: ${seeds.length} x ${STEPS_PER_HISTORY} steps on ${database}.`,
);

const tally = createTally();
let passed = 0;
for (const signal of ["SIGINT", "SIGTERM"])
  process.once(signal, () => {
    console.log(`${tally.describe()}\nStopped after ${passed} whole histories, none of which failed.`);
    void Promise.resolve(postgres?.stop()).finally(() => process.exit(1));
  });
try {
  for (const seed of seeds) {
    await runHistory(seed, tally);
    passed += 1;
    if (passed % PROGRESS_EVERY !== 0 && passed < seeds.length) continue;
    const { user, system } = process.cpuUsage();
    console.log(
      `${passed * STEPS_PER_HISTORY} steps in ${Math.round(process.uptime())} s (${Math.round((user + system) / 1e6)} s of this process's CPU)`,
    );
  }
  console.log(tally.describe());
  const idle = tally.neverSucceeded(Object.keys(STEPS));
  if (idle.length > 0) console.log(`Never succeeded: ${idle.join(", ")}.`);
  console.log("The exchange agreed with the model after every step, and no invariant was broken.");
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await postgres?.stop();
}
