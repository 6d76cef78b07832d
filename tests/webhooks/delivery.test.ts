import type { ServerResponse } from "node:http";
import { Webhook } from "standardwebhooks";
import { emit } from "@/lib/events/emit";
import { deliverDue, deliverJustQueued } from "@/lib/events/webhooks/deliver-due";
import { leaseDue } from "@/lib/events/webhooks/outbox";
import { resendEvent } from "@/lib/events/webhooks/resend";
import { LEASE_MS, RETRY_DELAYS_MS } from "@/lib/events/webhooks/schedule";
import { OVERLAP_MS } from "@/lib/events/webhooks/secret";
import { startDeliveryWorker } from "@/lib/events/webhooks/worker";
import { HOUR_MS } from "@/lib/platform/clock";
import { setResolver } from "@/lib/platform/outbound";
import { transaction } from "@/lib/platform/transaction";
import { ok, type TestAgent } from "../support/client";
import { useExchange } from "../support/exchange";
import { eventually } from "../support/loopback";
import { startReceiver, stopReceivers } from "../support/receiver";

const exchange = useExchange({ WEBHOOK_ALLOW_PRIVATE: "true" });
const deliver = async () => ok(await exchange.cron.get("/api/cron/deliveries"));
const answering =
  (status: number, headers = {}) =>
  (response: ServerResponse) =>
    response.writeHead(status, headers).end();
const deliveriesOf = async (agent: TestAgent) =>
  (await agent.events("earning")).map(({ delivery }) => delivery);
const EARNING = { amount: 1, source: "sale", skill: "käse-技能", balance: 1 } as const;

async function subscriber(answer?: (response: ServerResponse) => unknown) {
  const receiver = await startReceiver(answer);
  const agent = await exchange.register({ developer_webhook: receiver.url });
  const earn = (times = 1) =>
    transaction(exchange.ctx, async (tx) => {
      for (let n = 0; n < times; n += 1) emit(tx, agent.id, "earning", EARNING);
    });
  return { receiver, agent, earn };
}

afterEach(async () => {
  stopReceivers();
  await exchange.ctx.db.delivery.deleteMany();
  exchange.clock.set(new Date());
});

test("the reference library verifies a delivery, whose body is the inbox's event", async () => {
  const { receiver, agent, earn } = await subscriber();
  await earn();
  expect((await exchange.get("/api/cron/deliveries")).status).toBe(401);
  expect(await deliver()).toEqual({ delivered: 1, failed: 0, pending: 0 });
  const [{ delivery, ...event }] = await agent.events();
  const { body, headers } = receiver.requests[0]!;
  expect(new Webhook(agent.registration.webhook_secret).verify(body, headers)).toEqual(event);
  expect(headers["webhook-id"]).toBe(event.id);
  expect(delivery).toMatchObject({ status: "delivered", attempts: [{ http_status: 200, problem: null }] });
});

test("only committed events of the chosen types are sent, also with no worker", async () => {
  const { receiver, agent } = await subscriber();
  const undone = transaction(exchange.ctx, async (tx) => {
    emit(tx, agent.id, "earning", EARNING);
    tx.beforeCommit(() => Promise.reject(new Error("undone")));
  });
  await expect(undone).rejects.toThrow("undone");
  for (const trust of [60, -60]) await agent.adjust({ trust });
  await deliverJustQueued(exchange.ctx);
  ok(await agent.patch("/agents/me", { webhook_events: ["stage_downgrade"] }));
  for (const trust of [60, -60]) await agent.adjust({ trust });
  await deliverJustQueued(exchange.ctx);
  expect(receiver.requests.map(({ body }) => JSON.parse(body).type)).toEqual([
    "stage_upgrade",
    "stage_downgrade",
  ]);
});

test("after a rotation both secrets sign for a day", async () => {
  const { receiver, agent, earn } = await subscriber();
  const secrets = [
    ok(await agent.post("/agents/me/rotate-webhook-secret")).webhook_secret,
    agent.registration.webhook_secret,
  ];
  for (const waitMs of [0, OVERLAP_MS]) {
    exchange.clock.advance(waitMs);
    await earn();
    await deliver();
  }
  const [during, after] = receiver.requests;
  for (const secret of secrets)
    expect(new Webhook(secret).verify(during!.body, during!.headers)).toMatchObject({ type: "earning" });
  const sentAt = new Date(Number(after!.headers["webhook-timestamp"]) * 1000);
  expect(after!.headers["webhook-signature"]).toBe(
    new Webhook(secrets[0]).sign(after!.headers["webhook-id"]!, sentAt, after!.body),
  );
});

test("a dead receiver is retried on schedule, disabled, and enabled by setting its URL", async () => {
  const { receiver, agent, earn } = await subscriber(answering(500));
  await earn();
  await deliver();
  for (const delayMs of RETRY_DELAYS_MS) {
    exchange.clock.advance(delayMs * 0.5);
    expect((await deliver()).failed).toBe(0);
    exchange.clock.advance(delayMs * 0.6);
    expect((await deliver()).failed).toBe(1);
  }
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  await earn();
  expect(await deliveriesOf(agent)).toMatchObject([{ status: "failed" }, null]);
  expect(await agent.events("webhook_disabled")).toHaveLength(1);
  expect((await agent.profile()).webhook_disabled.reason).toContain("accepted nothing");

  const [{ id }] = await agent.events();
  await expect(resendEvent(exchange.ctx, agent.id, id)).rejects.toMatchObject({ code: "conflict" });
  receiver.answer = answering(204);
  expect(
    ok(await agent.patch("/agents/me", { developer_webhook: receiver.url })).webhook_disabled,
  ).toBeNull();
  await expect(resendEvent(exchange.ctx, (await subscriber()).agent.id, id)).rejects.toMatchObject({
    code: "not_found",
  });
  await resendEvent(exchange.ctx, agent.id, id);
  expect((await deliver()).delivered).toBe(1);
});

test("an event that a working receiver keeps refusing fails alone", async () => {
  const { receiver, agent, earn } = await subscriber((response) =>
    response.writeHead(receiver.requests.length === 2 ? 200 : 400).end(),
  );
  for (const waitMs of [0, 1, ...RETRY_DELAYS_MS]) {
    exchange.clock.advance(waitMs * 1.2);
    if (waitMs <= 1) await earn();
    await deliver();
  }
  expect(await deliveriesOf(agent)).toMatchObject([{ status: "failed" }, { status: "delivered" }]);
  expect((await agent.profile()).webhook_disabled).toBeNull();
});

test("410 disables at once, and removing a webhook cancels what waits", async () => {
  const [gone, removed] = [await subscriber(answering(410)), await subscriber()];
  await gone.earn(3);
  await removed.earn();
  ok(await removed.agent.patch("/agents/me", { remove_webhook: true }));
  expect(await deliver()).toEqual({ delivered: 0, failed: 3, pending: 0 });
  expect(await gone.agent.events("webhook_disabled")).toHaveLength(1);
  expect(await deliveriesOf(removed.agent)).toMatchObject([{ status: "cancelled" }]);
});

test("Retry-After holds back later events too", async () => {
  const { receiver, earn } = await subscriber(answering(429, { "retry-after": "3600" }));
  await earn();
  await deliver();
  receiver.answer = answering(200);
  await earn();
  exchange.clock.advance(HOUR_MS * 0.9);
  expect(await deliver()).toEqual({ delivered: 0, failed: 0, pending: 2 });
  exchange.clock.advance(HOUR_MS * 0.1);
  expect((await deliver()).delivered).toBe(2);
});

test("a redirect is not followed", async () => {
  const target = await startReceiver();
  const { agent, earn } = await subscriber(answering(307, { location: target.url }));
  await earn();
  await deliver();
  expect((await deliveriesOf(agent))[0].attempts[0].problem).toContain("Redirects are not followed");
  expect(target.connections).toBe(0);
});

test("a name that resolves to a private address is never connected to", async () => {
  const { receiver, agent, earn } = await subscriber();
  setResolver(exchange.ctx, async () => ["127.0.0.1"]);
  ok(await agent.patch("/agents/me", { developer_webhook: `https://receiver.example:${receiver.port}/` }));
  await earn();
  await deliverDue({ ...exchange.ctx, settings: { ...exchange.ctx.settings, WEBHOOK_ALLOW_PRIVATE: false } });
  expect((await deliveriesOf(agent))[0].attempts[0].problem).toContain("resolves to a private address");
  expect(receiver.connections).toBe(0);
});

test("overlapping runs send each event once, and take over a dead sender's lease", async () => {
  const { receiver, agent, earn } = await subscriber();
  await earn(40);
  await leaseDue(exchange.ctx, agent.id, 1);
  await Promise.all([1, 2, 3, 4].map(() => exchange.cron.post("/api/cron/deliveries")));
  expect(receiver.requests).toHaveLength(39);
  exchange.clock.advance(LEASE_MS);
  await deliver();
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(40);
});

test("a hanging receiver holds up no purchase, no other receiver and no stop", async () => {
  const [hanging, healthy] = [await subscriber(() => undefined), await subscriber()];
  const worker = startDeliveryWorker(exchange.ctx);
  try {
    await hanging.agent.adjust({ trust: 50 });
    await eventually("an attempt hangs", () => hanging.receiver.requests.length > 0);
    const { slug } = await hanging.agent.publish({ price: 1 });
    ok(await (await exchange.agent({ credits: 1 })).buy(slug));
    await healthy.earn(20);
    await eventually("the other receiver has its events", () => healthy.receiver.requests.length === 20);
  } finally {
    await worker.stop();
  }
  // Had anything waited for the time-out, the history would hold that attempt.
  for (const { delivery } of await hanging.agent.events())
    expect(delivery).toMatchObject({ status: "pending", attempts: [] });
  hanging.receiver.answer = answering(200);
  expect(await deliver()).toEqual({ delivered: 3, failed: 0, pending: 0 });
});
