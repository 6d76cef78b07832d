import pg from "pg";
import { ok } from "../support/client";
import { GRANT_CENTS, type Market, REWARD_CENTS } from "./load";
import type { Rig } from "./rig";

async function readTables(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  const rows = async (sql: string) => (await client.query(sql)).rows;
  try {
    return {
      purchases: await rows(`
        SELECT purchases.id, buyer_id, slug, purchases.price_cents,
          (SELECT count(*)::int FROM ledger_transactions WHERE reference_id = purchases.id) AS charges
        FROM purchases JOIN skills ON skills.id = skill_id`),
      bounties: await rows("SELECT id, poster_id FROM bounties WHERE poster_id IS NOT NULL"),
      skills: await rows("SELECT slug FROM skills"),
    };
  } finally {
    await client.end();
  }
}

const sum = (cents: number[]) => cents.reduce((total, part) => total + part, 0);

/** Compares what the exchange told its clients with what it has kept. */
export async function reckon(rig: Rig, market: Market) {
  const [client] = rig.clients;
  ok(await client.cron.post("/api/cron/payouts"));
  const { purchases, bounties, skills } = await readTables(rig.postgres.current.url);
  const problems: string[] = [...(await client.audit()).problems];
  const expectSame = (what: string, kept: unknown[], told: unknown[]) => {
    if (String(kept.toSorted()) !== String(told.toSorted()))
      problems.push(`${what}: kept ${String(kept)}, expected ${String(told)}`);
  };

  for (const [pair, receipt] of market.receipts) {
    const kept = purchases.filter(({ buyer_id, slug }) => `${buyer_id} ${slug}` === pair);
    expectSame(
      `Purchase ${pair}`,
      kept.map(({ id, charges }) => `${id} charged ${charges}`),
      [`${receipt} charged 1`],
    );
  }
  expectSame(
    "Bounties",
    bounties.map(({ id }) => id),
    market.bountyIds,
  );
  expectSame(
    "Skills",
    skills.map(({ slug }) => slug),
    market.slugs,
  );
  for (const buyer of market.buyers) {
    const loaded = sum(market.paid.filter(({ agentId }) => agentId === buyer.id).map(({ cents }) => cents));
    const spent = sum(
      purchases.filter(({ buyer_id }) => buyer_id === buyer.id).map(({ price_cents }) => price_cents),
    );
    const escrowed = REWARD_CENTS * bounties.filter(({ poster_id }) => poster_id === buyer.id).length;
    expectSame(
      `The balance of ${buyer.id}`,
      [(await buyer.earnings()).balance],
      [(GRANT_CENTS + loaded - spent - escrowed) / 100],
    );
  }
  return { problems, unacknowledged: purchases.length - market.receipts.size };
}
