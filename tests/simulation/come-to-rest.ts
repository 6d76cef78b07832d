import { finishCheckout } from "@/lib/payments/top-ups/checkout";
import { expectSame, send } from "./attempt";
import { compareWithModel } from "./compare";
import { DAY } from "./model/state";
import { hear, targetOf } from "./model/top-ups";
import { runMasterJob } from "./steps/schedule";
import type { World } from "./world";

/** Longer than a bounty's term, and than a poster's silence and a review together. */
const QUIET_MS = 31 * DAY;

/** Once faults stop, everything pending ends or waits for the operator. Only time and the master job may help: no event comes. */
export async function comeToRest(world: World) {
  const { model, stripe, exchange } = world;
  for (const topUp of model.topUps.filter(({ status }) => status === "processing")) {
    stripe.finishDelayed(topUp.sessionId, "succeeded");
    topUp.status = "paid";
    // The payer comes back to the return page, so that no two changes wait for one sweep.
    await finishCheckout(exchange.ctx, topUp.sessionId);
    hear(model, topUp);
  }
  world.passTime(QUIET_MS);
  await runMasterJob(world, "fine");
  await compareWithModel(world);

  const { db } = exchange.ctx;
  const queued = async (path: string) =>
    (await send(world, { as: "operator", route: `GET /api/operator/${path}` })).answer.data;
  const inQueue = new Set((await queued("reviews?limit=100")).map(({ id }: { id: string }) => id));
  const waiting = await db.submission.findMany({
    where: { status: { in: ["pending_review", "awaiting_award"] } },
  });
  const leftOver = {
    "top-ups off their target": model.topUps.filter((topUp) => topUp.credited !== targetOf(topUp)).length,
    "unfinished checkouts": await db.topUp.count({ where: { status: { in: ["open", "processing"] } } }),
    "reserved payouts": await db.payout.count({ where: { status: "reserved" } }),
    "bounties in escrow": await db.bounty.count({ where: { openedAt: { not: null }, closedAt: null } }),
    "waiting submissions outside the review queue": waiting.filter(({ id }) => !inQueue.has(id)).length,
    "holds outside the operator's list":
      model.holds.filter(({ status }) => status === "held").length -
      (await queued("holds?status=held&limit=100")).length,
  };
  for (const [what, count] of Object.entries(leftOver)) expectSame(`The number of ${what}`, count, 0);
}
