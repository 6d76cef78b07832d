import { settleDueBounties } from "@/lib/bounties/settle";
import { DAY_MS, HOUR_MS } from "@/lib/platform/clock";
import { claimedBounty, openBounty, sampleBounty, sampleWork, submittedBounty } from "../support/bounties";
import { type Answer, ok } from "../support/client";
import { describeOnPostgres, startExchange, type TestExchange, useExchange } from "../support/exchange";

const ROUNDS = [0, 5, 10, 20, 40, 80];
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const winners = (answers: Answer[]) => answers.filter(({ status }) => status === 200).length;

describeOnPostgres("bounties on two instances", () => {
  const first = useExchange();
  let second: TestExchange;
  beforeAll(async () => {
    second = await startExchange(first.environment);
  });
  afterAll(() => second.stop());
  afterEach(() =>
    expect([...first.logged, ...second.logged].filter((line) => /write conflict|"error"/.test(line))).toEqual(
      [],
    ),
  );

  const closings = (id: string) =>
    first.ctx.db.ledgerTransaction.count({ where: { referenceId: id, kind: { not: "bounty_escrow" } } });
  /** The second instance's clock has passed a due time that the first one's has not. */
  const settleAhead = async (aheadMs: number, delayMs: number) => {
    second.clock.set(new Date(first.clock.now().getTime() + aheadMs));
    await pause(delayMs);
    await Promise.all([settleDueBounties(second.ctx), settleDueBounties(second.ctx)]);
    second.clock.set(first.clock.now());
  };

  test("of 50 simultaneous claims one wins", async () => {
    const { act } = await openBounty(first);
    const hunters = await Promise.all(Array.from({ length: 50 }, () => first.register()));
    const answers = await Promise.all(
      hunters.map(({ key }, turn) => act((turn % 2 ? first : second).withKey(key), "claim")),
    );
    expect(winners(answers)).toBe(1);
    expect(answers.filter(({ body }) => body.error === "bounty_unavailable")).toHaveLength(49);
  });

  test("simultaneous claims on different bounties keep to the limit of three", async () => {
    const hunter = await first.agent();
    const bounties = await Promise.all(Array.from({ length: 8 }, () => openBounty(first)));
    expect(winners(await Promise.all(bounties.map(({ act }) => act(hunter, "claim"))))).toBe(3);
  });

  test("simultaneous posts spend the balance once, and one key posts once", async () => {
    const poster = await first.agent({ credits: 30 });
    const body = sampleBounty(first);
    const repeats = await Promise.all(
      ROUNDS.map(() => poster.post("/bounties", body, { "idempotency-key": "one" })),
    );
    expect(new Set(repeats.map((answer) => ok(answer).id)).size).toBe(1);
    expect(winners(await Promise.all(ROUNDS.map(() => poster.post("/bounties", body))))).toBe(2);
  });

  test("the same work sent many times at once is paid once", async () => {
    const { id, act, hunter } = await claimedBounty(first, { auto_award: true });
    const work = sampleWork();
    const answers = await Promise.all(ROUNDS.map(() => act(hunter, "submit", work)));
    expect(answers.map((answer) => ok(answer).status)).toEqual(ROUNDS.map(() => "awarded"));
    expect([await closings(id), (await hunter.profile()).credits]).toEqual([1, 8]);
  });

  test.each(ROUNDS)("submit racing expiry has one winner (%d ms)", async (delayMs) => {
    const deadline = new Date(first.clock.now().getTime() + HOUR_MS).toISOString();
    const { id, act, hunter, poster, read } = await claimedBounty(first, { deadline, auto_award: true });
    const [answer] = await Promise.all([act(hunter, "submit", sampleWork()), settleAhead(HOUR_MS, delayMs)]);
    const outcome = [
      answer.body.error ?? answer.body.status,
      (await read()).status,
      (await hunter.profile()).credits,
      (await poster.profile()).credits,
    ];
    expect([
      ["awarded", "awarded", 8, 0],
      ["bounty_unavailable", "expired", 0, 10],
    ]).toContainEqual(outcome);
    expect(await closings(id)).toBe(1);
  });

  test.each(ROUNDS)("decide racing the silent award has one winner (%d ms)", async (delayMs) => {
    const { id, act, hunter, poster, read } = await submittedBounty(first);
    // A refusal is made an hour later, so that its own seven days have not run out on the second instance.
    first.clock.advance(HOUR_MS);
    const [answer] = await Promise.all([
      act(poster, "decide", { accept: false, reason: "Too thin" }),
      settleAhead(7 * DAY_MS - HOUR_MS, delayMs),
    ]);
    const outcome = [
      answer.status,
      (await read()).state,
      (await hunter.profile()).credits,
      await closings(id),
    ];
    expect([
      [200, "refused", 0, 0],
      [409, "awarded", 8, 1],
    ]).toContainEqual(outcome);
  });

  test.each(ROUNDS)("cancel racing claim has one winner (round %#)", async () => {
    const { id, act, hunter, poster, read } = await openBounty(first);
    const answers = await Promise.all([
      act(poster, "cancel"),
      act(second.withKey(hunter.key), "claim"),
      act(second.withKey(poster.key), "cancel"),
    ]);
    expect(winners(answers)).toBe(1);
    expect([
      ["claimed", 0, 0],
      ["cancelled", 10, 1],
    ]).toContainEqual([(await read()).status, (await poster.profile()).credits, await closings(id)]);
  });
});
