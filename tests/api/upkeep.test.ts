import { requestsInFlight } from "@/lib/api/request/shed-load";
import { ok } from "../support/client";
import { describeOnPostgres, useExchange } from "../support/exchange";
import { eventually } from "../support/loopback";

const exchange = useExchange({ MAX_REQUESTS_IN_FLIGHT: "3" });
const metrics = async () => (await exchange.operator.get("/api/operator/metrics")).text;

test("metrics count requests by route pattern, for the operator alone", async () => {
  await exchange.get("/skills/first");
  await exchange.get("/skills/second");
  expect((await exchange.get("/api/operator/metrics")).status).toBe(401);
  expect((await metrics()).split("\n")).toEqual(
    expect.arrayContaining([
      'exchange_request_duration_seconds_count{method="GET",route="/api/v1/skills/{slug}",status="404"} 2',
      "exchange_database_up 1",
      "exchange_held_submissions 0",
      expect.stringMatching(/^process_resident_memory_bytes \d+$/),
    ]),
  );
});

describeOnPostgres("under overload", () => {
  test("a request gets 503 and Retry-After at once, and those at work still finish", async () => {
    const skill = await (await exchange.agent()).publish();
    const buyer = await exchange.agent();
    const blocker = await exchange.ctx.database.pool.connect();
    await blocker.query("BEGIN; SELECT FROM agents FOR UPDATE");
    const waiting = [1, 2, 3].map(() => buyer.buy(skill.slug));
    const refused = await eventually("three requests wait", () => requestsInFlight(exchange.ctx) === 3)
      .then(() => exchange.get("/manifest"))
      .finally(() => blocker.query("ROLLBACK").finally(() => blocker.release()));

    expect(refused).toMatchObject({ status: 503, body: { error: "unavailable" } });
    expect([refused.headers.get("retry-after"), refused.headers.has("x-ratelimit-limit")]).toEqual([
      "1",
      true,
    ]);
    (await Promise.all(waiting)).forEach(ok);
    ok(await exchange.get("/manifest"));
  });
});
