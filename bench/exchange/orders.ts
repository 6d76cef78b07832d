import type { Market } from "./market";

/** A paid skill, and an agent that does not own it yet. */
export type Order = { buyerId: string; skillId: string; slug: string; authorId: string; contentHash: string };

/** One price for all, so that pgbench can replay one purchase's statements for any of them. */
const PRICE_CENTS = 199;
const ORDER_COLUMNS = `buyer.id AS "buyerId", skill.id AS "skillId", slug, author_id AS "authorId",
  (SELECT content_hash FROM submissions WHERE id = current_version_id) AS "contentHash"`;
const BUYERS =
  "SELECT id FROM agents WHERE key_hash IS NOT NULL AND id NOT IN (SELECT author_id FROM skills)";
const NOT_OWNED = "NOT EXISTS (SELECT FROM purchases WHERE buyer_id = buyer.id AND skill_id = skill.id)";

function handOut(orders: Order[]): () => Order {
  return () => {
    const order = orders.pop();
    if (!order) throw new Error("The run used up the orders that were prepared for it.");
    return order;
  };
}

export async function ordersFromManySellers({ pool }: Market, count: number): Promise<() => Order> {
  const { rows } = await pool.query<Order>(
    `WITH choice AS MATERIALIZED (
       SELECT ARRAY(${BUYERS}) AS buyers, ARRAY(SELECT id FROM skills WHERE price_cents = $2) AS offers
     ), pair AS MATERIALIZED (
       SELECT DISTINCT buyers[1 + floor(random() * cardinality(buyers))] AS id,
         offers[1 + floor(random() * cardinality(offers))] AS wanted
       FROM choice, generate_series(1, $1)
     )
     SELECT ${ORDER_COLUMNS} FROM pair buyer JOIN skills skill ON skill.id = wanted WHERE ${NOT_OWNED} ORDER BY random()`,
    [count, PRICE_CENTS],
  );
  return handOut(rows);
}

/** The best seller among the skills that at least half of the buyers still lack. */
export async function ordersForOneSkill({ pool }: Market): Promise<() => Order> {
  const { rows } = await pool.query<Order>(
    `WITH buyer AS MATERIALIZED (${BUYERS})
     SELECT ${ORDER_COLUMNS} FROM buyer, (
       SELECT * FROM skills WHERE price_cents = $1 AND install_count < (SELECT count(*) / 2 FROM buyer)
       ORDER BY install_count DESC LIMIT 1
     ) skill WHERE ${NOT_OWNED} ORDER BY random()`,
    [PRICE_CENTS],
  );
  return handOut(rows);
}
