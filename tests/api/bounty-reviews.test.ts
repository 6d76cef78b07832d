import { BOUNTY_LIMITS } from "@/lib/bounties/rules";
import { DAY_MS, HOUR_MS } from "@/lib/platform/clock";
import { heldWork, sampleWork, submittedBounty } from "../support/bounties";
import { ok } from "../support/client";
import { useExchange } from "../support/exchange";
import { injectionSkill, sampleSkill } from "../support/sample-skill";

const exchange = useExchange();
const REASON = "Read by a person";
/** Too few words for any work to be found relevant. */
const VAGUE = { title: "Zither", description: "Zither tuning" };

type Work = Awaited<ReturnType<typeof submittedBounty>>;

const review = ({ verdict }: Work, decision: string) =>
  exchange.operator.post(`/api/operator/reviews/${verdict.submission_id}`, { decision, reason: REASON });
const appeal = ({ hunter, verdict }: Work) =>
  hunter.post(`/submissions/${verdict.submission_id}/appeal`, { reason: "It does what was asked" });
const queued = async ({ verdict }: Work) =>
  ok(await exchange.operator.get("/api/operator/reviews?limit=100")).data.find(
    ({ id }) => id === verdict.submission_id,
  );
const standing = async ({ read, hunter }: Work) => [(await read()).state, (await hunter.earnings()).balance];
const refuse = async ({ act, poster }: Work) =>
  ok(await act(poster, "decide", { accept: false, reason: "Too thin" }));

async function held(fields = {}) {
  const work = await submittedBounty(exchange, fields, heldWork(await (await exchange.agent()).publish()));
  expect(await queued(work)).toMatchObject({ kind: "held", bounty_id: work.id });
  return work;
}

async function appealed() {
  const work = await submittedBounty(exchange);
  await refuse(work);
  ok(await appeal(work));
  expect(await queued(work)).toMatchObject({ kind: "appeal", appeal: { reason: "It does what was asked" } });
  return work;
}

describe("held work", () => {
  test("that is approved is paid for once, where the bounty awards by itself", async () => {
    const work = await held({ auto_award: true });
    const answers = await Promise.all([review(work, "approve"), review(work, "approve")]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(await standing(work)).toEqual(["awarded", 8]);
    expect(ok(await exchange.get(`/skills/${work.verdict.slug}`)).security_status).toBe("verified");
  });

  test("that is approved otherwise goes to the poster", async () => {
    const work = await held();
    ok(await review(work, "approve"));
    expect([await standing(work), await queued(work)]).toEqual([["awaiting_decision", 0], undefined]);
    expect((await review(work, "approve")).status).toBe(409);
  });

  test("that is rejected leaves the claim standing, and can still win on appeal", async () => {
    const work = await held({ auto_award: true });
    expect(ok(await review(work, "reject"))).toMatchObject({ status: "rejected", rejection_reason: REASON });
    expect(await standing(work)).toEqual(["claimed", 0]);
    ok(await appeal(work));
    ok(await review(work, "approve"));
    expect(await standing(work)).toEqual(["awarded", 8]);
  });

  test("that is rejected, and whose appeal is denied, does not disturb the next attempt", async () => {
    const work = await held();
    ok(await review(work, "reject"));
    ok(await appeal(work));
    ok(await work.act(work.hunter, "submit", sampleWork()));
    ok(await review(work, "reject"));
    expect(await standing(work)).toEqual(["awaiting_decision", 0]);
  });

  test("that is rejected late leaves the hunter the time that it had", async () => {
    const work = await held({ auto_award: true });
    exchange.clock.advance(4 * DAY_MS);
    ok(await review(work, "reject"));
    const { state, due_at } = await work.read();
    const hoursLeft = Math.round((Date.parse(due_at) - exchange.clock.now().getTime()) / HOUR_MS);
    expect([state, hoursLeft]).toEqual(["claimed", 72]);
    exchange.clock.advance(71 * HOUR_MS);
    ok(await work.act(work.hunter, "submit", sampleWork()));
    expect(await standing(work)).toEqual(["awarded", 8]);
  });

  test("leaves the queue once nobody has reviewed it in time", async () => {
    const work = await held();
    exchange.clock.advance(BOUNTY_LIMITS.reviewMs);
    expect(await queued(work)).toBeUndefined();
    expect((await review(work, "approve")).status).toBe(409);
  });
});

describe("an appeal against a poster's refusal", () => {
  test("that is granted pays the hunter", async () => {
    const work = await appealed();
    expect(ok(await review(work, "approve"))).toMatchObject({
      status: "published",
      appeal: { status: "granted" },
    });
    expect(await standing(work)).toEqual(["awarded", 8]);
    expect((await work.hunter.events("appeal_decided"))[0].data).toMatchObject({ granted: true });
  });

  test("that is denied reopens the bounty, and is the last", async () => {
    const work = await appealed();
    expect(ok(await review(work, "reject"))).toMatchObject({
      status: "rejected",
      appeal: { status: "denied" },
    });
    expect([await standing(work), await queued(work)]).toEqual([["open", 0], undefined]);
    expect((await appeal(work)).status).toBe(409);
  });

  test("that waited too long can only be closed", async () => {
    const work = await appealed();
    exchange.clock.advance(BOUNTY_LIMITS.reviewMs);
    expect((await review(work, "approve")).body.hint).toContain("Reject the appeal");
    ok(await review(work, "reject"));
    expect([await standing(work), await queued(work)]).toEqual([["open", 0], undefined]);
  });

  test("does not stand in the way of one against a later quarantine", async () => {
    const work = await appealed();
    ok(await review(work, "approve"));
    exchange.clock.advance(1000);
    ok(
      await exchange.operator.post(`/api/operator/skills/${work.verdict.slug}/quarantine`, {
        reason: REASON,
      }),
    );
    ok(await appeal(work));
    ok(await review(work, "approve"));
    expect((await exchange.get(`/skills/${work.verdict.slug}`)).status).toBe(200);
  });

  test("cannot be made once it has won, while the skill stands", async () => {
    const work = await appealed();
    ok(await review(work, "approve"));
    expect((await appeal(work)).status).toBe(409);
    expect(await queued(work)).toBeUndefined();
  });
});

test.each([
  ["rejected", async (work: Work) => ok(await review(work, "reject"))],
  ["released", async ({ act, hunter }: Work) => ok(await act(hunter, "release"))],
  ["left unreviewed", async () => exchange.clock.advance(BOUNTY_LIMITS.reviewMs)],
])("work that its poster read stays the hunter's once it is escalated and %s", async (_, end) => {
  const work = await submittedBounty(exchange, VAGUE);
  expect((await work.read()).work.skill_content).toBe(work.work.skill_content);
  exchange.clock.advance(BOUNTY_LIMITS.decisionMs);
  expect((await work.read()).state).toBe("escalated");
  await end(work);
  expect((await work.read()).submission_id).toBeNull();

  const body = { ...work.work, agent_types: ["claude"] };
  expect(ok(await work.poster.post("/skills/submit", body)).status).toBe("rejected");
  expect(ok(await work.hunter.post("/skills/submit", body)).status).toBe("published");
});

describe("an overturned rejection of work that is a copy", () => {
  test("is not paid without a second decision", async () => {
    ok(await (await exchange.agent()).post("/skills/submit", sampleSkill({}, "copied")));
    const work = await submittedBounty(exchange, { auto_award: true }, injectionSkill("copied"));
    ok(await appeal(work));
    ok(await review(work, "approve"));
    expect(await standing(work)).toEqual(["in_review", 0]);
    ok(await review(work, "approve"));
    expect(await standing(work)).toEqual(["awarded", 8]);
  });

  test.each([
    ["reject", "rejected", "first"],
    ["approve", "published", "second"],
  ])(
    "is not listed beside the mended work that won, until the operator says %s",
    async (decision, status, seed) => {
      const work = await submittedBounty(exchange, { auto_award: true }, injectionSkill(seed));
      ok(await work.act(work.hunter, "submit", sampleSkill({}, seed)));
      ok(await appeal(work));
      expect(ok(await review(work, "approve")).status).toBe("pending_review");
      expect(ok(await review(work, decision)).status).toBe(status);
      expect([await standing(work), await queued(work)]).toEqual([["awarded", 8], undefined]);
    },
  );
});

describe("work of unclear relevance goes to the poster, unpaid", () => {
  test("when the operator approves its quality", async () => {
    const work = await held({ ...VAGUE, auto_award: true });
    ok(await review(work, "approve"));
    expect(await standing(work)).toEqual(["relevance_unclear", 0]);
    ok(await work.act(work.poster, "decide", { accept: true }));
    expect(ok(await exchange.get(`/skills/${work.verdict.slug}`)).security_status).toBe("verified");
  });

  test("when the operator overturns a scan", async () => {
    const work = await submittedBounty(exchange, { ...VAGUE, auto_award: true }, injectionSkill());
    ok(await appeal(work));
    ok(await review(work, "approve"));
    expect(await standing(work)).toEqual(["relevance_unclear", 0]);
  });
});
