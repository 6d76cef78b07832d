// npm run soak -- [--minutes 10] [--clients 6] [--seed WORD]
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { seededRandom } from "../protocols/support/random";
import { faultsOf, inflict } from "./faults";
import { keepBusy, openMarket } from "./load";
import { createObserver, type Observer } from "./observer";
import { reckon } from "./reckon";
import { type Cleanups, type Rig, startRig } from "./rig";

const CALM_MS = 6000;
const LINES_SHOWN = 20;

const { values: options } = parseArgs({
  options: {
    minutes: { type: "string", default: "10" },
    clients: { type: "string", default: "6" },
    seed: { type: "string", default: randomBytes(4).toString("hex") },
  },
});
const [minutes, clients] = [Number(options.minutes), Number(options.clients)];
if (!(minutes > 0 && Number.isInteger(clients) && clients > 0)) {
  console.error("--minutes must be a number above 0, and --clients a whole one.");
  process.exit(2);
}

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** One fault after another, each healed before the next. Returns how long each took to heal. */
async function wreakHavoc(rig: Rig, observer: Observer) {
  const [faults, probe, random] = [faultsOf(rig), await rig.clients[0].agent(), seededRandom(options.seed)];
  const healings: number[] = [];
  for (
    const endsAt = performance.now() + minutes * 60_000;
    performance.now() < endsAt && observer.problems.length === 0;
  ) {
    await sleep(CALM_MS + random.below(CALM_MS));
    const fault = faults[healings.length % faults.length];
    await observer.excusing(fault.excuse, async () => void healings.push(await inflict(rig, fault, probe)));
    console.log(`${fault.name}; whole again ${seconds(healings[healings.length - 1])} after it ended`);
  }
  return healings;
}

async function soak(rig: Rig) {
  const [market, observer, stopping] = [
    await openMarket(rig),
    createObserver(rig.urls),
    new AbortController(),
  ];
  console.log(`Seed ${options.seed}: ${clients} clients on two instances for ${minutes} minutes.`);
  const load = Array.from({ length: clients }, (_, index) =>
    keepBusy({ rig, market, observer, random: seededRandom(`${options.seed}:${index}`) }, stopping.signal),
  );
  const [healings] = await Promise.all([wreakHavoc(rig, observer).finally(() => stopping.abort()), ...load]);

  const { problems, unacknowledged } = await reckon(rig, market);
  const answers = Object.entries(observer.answers).map(([status, count]) => `${count} x ${status}`);
  console.log(`${healings.length} faults; the slowest healed in ${seconds(Math.max(...healings))}.`);
  console.log(`Answers: ${answers.join(", ")}; the slowest took ${seconds(observer.slowestMs())}.`);
  console.log(
    `Acknowledged: ${market.receipts.size} purchases, ${market.slugs.length} skills, ${market.bountyIds.length} bounties.`,
  );
  console.log(
    `Paid at Stripe: ${market.paid.length} top-ups. Purchases whose answer was lost: ${unacknowledged}.`,
  );
  return [...observer.problems, ...problems];
}

const cleanups: Cleanups = [];
async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}
for (const signal of ["SIGINT", "SIGTERM"])
  process.once(signal, () => void cleanUp().finally(() => process.exit(1)));

try {
  const rig = await startRig(cleanups);
  const problems = await soak(rig).catch((error: unknown) => [String(error)]);
  if (problems.length === 0) {
    console.log("Everything acknowledged exists once, every balance adds up, and the audit is balanced.");
  } else {
    const logged = rig.logs
      .flatMap((output) => output().split("\n"))
      .filter((line) => line.includes('"level":"error"'));
    console.error(
      [
        `${problems.length} problems:`,
        ...problems.slice(0, LINES_SHOWN),
        "Errors that the instances logged:",
        ...logged.slice(-LINES_SHOWN),
      ].join("\n"),
    );
    process.exitCode = 1;
  }
} finally {
  await cleanUp();
}
process.exit();
