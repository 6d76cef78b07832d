import { moveEarnings, receive, repayDebt } from "./agents";
import { type Agent, DAY, type Developer, type Model, type Payout, type Share, total } from "./state";
import { completeHolds } from "./top-ups";

const MINIMUM = 1000;

/** What becomes of every transfer that one run asks for. */
export type Weather =
  | "fine"
  | "short_balance"
  | "unreachable"
  | "rate_limited"
  | "server_error"
  | "server_error_after"
  | "lost_reply";

export function payday(time: number, monthsOn: number) {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsOn, 1, 9);
}

/** The oldest earnings are spent first, so what is still held of them is the pot less all that came later. */
function payable(agent: Agent, earnedBy: number) {
  const later = agent.movements.filter(({ at }) => at > earnedBy);
  let tooRecent = 0;
  for (const cause of new Set(later.filter(({ isEarned }) => isEarned).map(({ cause }) => cause)))
    tooRecent += Math.max(0, total(later.filter((movement) => movement.cause === cause)));
  return agent.ban ? 0 : Math.max(0, agent.earnings - tooRecent);
}

/** Splits shares into their first cents and the rest. */
function split(shares: Share[], cents: number) {
  const [first, rest]: Share[][] = [[], []];
  for (const { agent, cents: whole } of shares) {
    const part = Math.min(whole, cents - total(first));
    if (part > 0) first.push({ agent, cents: part });
    if (whole > part) rest.push({ agent, cents: whole - part });
  }
  return { first, rest };
}

function giveBack(model: Model, payout: Payout, shares: Share[]) {
  for (const { agent, cents } of shares) receive(model, agent, { earnings: cents }, payout);
}

function send(model: Model, payout: Payout, weather: Weather) {
  if (payout.isAtStripe) return void (payout.status = "paid");
  if (weather === "unreachable" || weather === "rate_limited" || model.now < payout.replaysErrorUntil) return;
  if (weather === "server_error") return void (payout.replaysErrorUntil = model.now + DAY);
  if (weather === "short_balance") {
    payout.status = "failed";
    return giveBack(model, payout, payout.shares);
  }
  payout.isAtStripe = true;
  if (weather === "fine") payout.status = "paid";
}

export function periodOf({ now, holdDays }: Model) {
  const dueAt = payday(now, now < payday(now, 0) ? -1 : 0);
  return { month: new Date(dueAt).toISOString().slice(0, 7), earnedBy: dueAt - holdDays * DAY };
}

function reserve(model: Model, developer: Developer): Payout | null {
  const { month, earnedBy } = periodOf(model);
  const agents = model.agents.filter((agent) => agent.confirmed && agent.developer === developer);
  const findDue = () => agents.map((agent) => ({ agent, cents: payable(agent, earnedBy) }));
  const isServed = model.payouts.some(
    (payout) => payout.developer === developer && payout.month === month && payout.status !== "failed",
  );
  if (isServed || !developer.canReceive || total(findDue()) < MINIMUM) return null;
  completeHolds(model, agents);
  const due = findDue();
  if (total(due) < MINIMUM) return null;

  const debts = split(
    agents.map((agent) => ({ agent, cents: agent.debt })),
    total(due),
  ).first;
  const { first: contributions, rest: shares } = split(due, total(debts));
  for (const { agent, cents } of debts) repayDebt(agent, cents, "earnings");
  for (const { agent, cents } of contributions) moveEarnings(model, agent, -cents, {});
  const cents = total(shares);
  if (cents < MINIMUM) return null;

  const unsent = { status: "reserved", reversed: 0, isAtStripe: false, replaysErrorUntil: 0 } as const;
  const payout = { developer, month, earnedBy, shares, cents, ...unsent };
  for (const share of shares) moveEarnings(model, share.agent, -share.cents, payout);
  model.payouts.push(payout);
  return payout;
}

export function runPayouts(model: Model, weather: Weather) {
  for (const payout of model.payouts) if (payout.status === "reserved") send(model, payout, weather);
  for (const developer of model.developers) {
    const payout = reserve(model, developer);
    if (payout) send(model, payout, weather);
  }
}

/** News of a reversal also tells the exchange of a transfer whose reply it never got. */
export function reverse(model: Model, payout: Payout, cents: number) {
  giveBack(model, payout, split(split(payout.shares, payout.reversed).rest, cents).first);
  payout.reversed += cents;
  payout.status = "paid";
}
