import { appealRefusal } from "@/lib/bounties/reviewed-work";
import { BOUNTY_STATES, type BountyState } from "@/lib/bounties/rules";
import { getSubmission } from "@/lib/bounties/work";
import { DAY_MS, HOUR_MS } from "@/lib/platform/clock";
import { transaction } from "@/lib/platform/transaction";
import {
  claimedBounty,
  heldWork,
  openBounty,
  sampleBounty,
  sampleWork,
  submittedBounty,
} from "../support/bounties";
import { ok, type TestAgent } from "../support/client";
import { useExchange } from "../support/exchange";

const exchange = useExchange();
let borrowed: { skill_content: string };
beforeAll(async () => {
  exchange.clock.freeze();
  borrowed = await (await exchange.agent()).publish();
});

type Scene = Awaited<ReturnType<typeof openBounty>>;
const after = async <Built extends Scene>(built: Promise<Built>, step: (scene: Built) => unknown) => {
  const scene = await built;
  await step(scene);
  return scene;
};
const draft = async (): Promise<Scene> => {
  const { id } = ok(
    await exchange.operator.post("/api/operator/bounties", sampleBounty(exchange, { draft: true })),
  );
  const act: Scene["act"] = (agent, action, body = {}) => agent.post(`/bounties/${id}/${action}`, body);
  return { ...(await openBounty(exchange)), id, act };
};
const unclear = () =>
  submittedBounty(exchange, { title: "核对导出数据", description: "找出导出文件与数据表之间的差异并修复。" });
const refused = () =>
  after(submittedBounty(exchange), ({ act, poster }) =>
    act(poster, "decide", { accept: false, reason: "Too thin" }),
  );

const REACH: Record<BountyState, () => Promise<Scene>> = {
  draft,
  discarded: () => after(draft(), ({ id }) => exchange.operator.post(`/api/operator/bounties/${id}/discard`)),
  open: () => openBounty(exchange),
  claimed: () => claimedBounty(exchange),
  in_review: () => submittedBounty(exchange, {}, heldWork(borrowed)),
  awaiting_decision: () => submittedBounty(exchange),
  relevance_unclear: unclear,
  escalated: () => after(unclear(), () => exchange.clock.advance(7 * DAY_MS)),
  refused,
  appealed: () =>
    after(refused(), ({ verdict }) =>
      transaction(exchange.ctx, async (tx) =>
        appealRefusal(tx, await getSubmission(tx, verdict.submission_id)),
      ),
    ),
  awarded: () => submittedBounty(exchange, { auto_award: true }),
  cancelled: () => after(openBounty(exchange), ({ act, poster }) => act(poster, "cancel")),
  expired: () => after(openBounty(exchange), () => exchange.clock.advance(60 * DAY_MS)),
};

const ROLES = ["poster", "hunter", "stranger"] as const;
const ACTIONS = {
  claim: () => ["claim", {}],
  release: () => ["release", {}],
  submit: () => ["submit", sampleWork()],
  accept: () => ["decide", { accept: true }],
  refuse: () => ["decide", { accept: false, reason: "Too thin" }],
  cancel: () => ["cancel", {}],
} satisfies Record<string, () => [string, unknown]>;

/** Every move that succeeds, and the state that it leads to. All others are refused and change nothing. */
const MOVES: Partial<Record<BountyState, Record<string, BountyState>>> = {
  open: { "hunter claim": "claimed", "stranger claim": "claimed", "poster cancel": "cancelled" },
  claimed: { "hunter claim": "claimed", "hunter release": "open", "hunter submit": "awaiting_decision" },
  in_review: { "hunter release": "open" },
  awaiting_decision: { "poster accept": "awarded", "poster refuse": "refused" },
  relevance_unclear: { "poster accept": "awarded", "poster refuse": "refused" },
  escalated: { "hunter release": "open" },
  refused: { "hunter release": "open" },
};

const stateOf = async ({ id }: Scene) =>
  ok(await exchange.operator.get(`/api/operator/bounties/${id}`)).state;

function refusalOf(state: BountyState, role: string, action: string) {
  if (state === "draft" || state === "discarded") return "not_found";
  const isForPoster = ["accept", "refuse", "cancel"].includes(action);
  return isForPoster === (role === "poster") ? "bounty_unavailable" : "forbidden";
}

test.each(BOUNTY_STATES)("every action by every party on a bounty that is %s", async (state) => {
  const stranger = await exchange.agent();
  let scene = await REACH[state]();
  const seen: Record<string, string[]> = {};
  const expected: Record<string, string[]> = {};
  for (const role of ROLES) {
    for (const [action, request] of Object.entries(ACTIONS)) {
      const move = `${role} ${action}`;
      const next = MOVES[state]?.[move];
      const agent: TestAgent = role === "stranger" ? stranger : scene[role];
      const { body } = await scene.act(agent, ...request());
      seen[move] = [body.error ?? "ok", await stateOf(scene)];
      expected[move] = next ? ["ok", next] : [refusalOf(state, role, action), state];
      if (next) scene = await REACH[state]();
    }
  }
  expect(seen).toEqual(expected);
});

test.each<[BountyState, number, BountyState]>([
  ["open", 60 * DAY_MS, "expired"],
  ["claimed", 72 * HOUR_MS, "open"],
  ["in_review", 14 * DAY_MS, "open"],
  ["awaiting_decision", 7 * DAY_MS, "awarded"],
  ["relevance_unclear", 7 * DAY_MS, "escalated"],
  ["escalated", 14 * DAY_MS, "open"],
  ["refused", 7 * DAY_MS, "open"],
  ["appealed", 14 * DAY_MS, "open"],
])("%s lasts %d ms and then is %s, with no job", async (state, lastsMs, next) => {
  const scene = await REACH[state]();
  exchange.clock.advance(lastsMs - 1);
  expect(await stateOf(scene)).toBe(state);
  exchange.clock.advance(1);
  expect(await stateOf(scene)).toBe(next);
});

test("a bounty that nobody looks at for a year takes every step that it missed", async () => {
  const scene = await unclear();
  exchange.clock.advance(365 * DAY_MS);
  expect(await stateOf(scene)).toBe("expired");
  expect((await scene.poster.profile()).credits).toBe(10);
});
