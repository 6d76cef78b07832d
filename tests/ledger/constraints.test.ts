import { randomUUID } from "node:crypto";
import { REVENUE } from "@/lib/ledger/accounts";
import { post } from "@/lib/ledger/post";
import { transaction } from "@/lib/platform/transaction";
import { useExchange } from "../support/exchange";

const exchange = useExchange();
const sql = (text: string) => exchange.ctx.database.pool.query(text);
let agentId: string;
beforeAll(async () => void (agentId = (await exchange.agent({ credits: 1 })).id));

function transfer(agentCents: number, revenueCents: number, key = randomUUID()) {
  const postings = [
    { account: { kind: "credits", ownerId: agentId }, heading: "grant", amountCents: agentCents },
    { account: REVENUE, heading: "grant", amountCents: revenueCents },
  ] as const;
  return transaction(exchange.ctx, (tx) => post(tx, { key, kind: "grant", memo: "Test", postings }));
}

test("the database refuses an unbalanced transaction, an overdraft and a repeated key", async () => {
  await expect(transfer(5, -4)).rejects.toThrow("sum to zero");
  await expect(transfer(-101, 101)).rejects.toThrow("accounts_no_overdraft");
  await transfer(5, -5, "once");
  await expect(transfer(5, -5, "once")).rejects.toThrow("ledger_transactions_key_key");
  expect((await exchange.audit()).agent_credits).toBe(1.05);
});

test.each([
  "UPDATE ledger_entries SET amount_cents = 1",
  "DELETE FROM ledger_entries",
  "TRUNCATE ledger_entries",
  "UPDATE ledger_transactions SET memo = ''",
  "UPDATE accounts SET balance_cents = 9",
  "DELETE FROM ledger_daily_totals",
])("the database refuses %s", (edit) => expect(sql(edit)).rejects.toThrow("cannot be edited"));

test.each([
  ["accounts", "balance_cents", "its entries sum to"],
  ["ledger_entries", "amount_cents", "not zero"],
  ["agents", "trust_score", "its changes sum to"],
  ["event_streams", "last_sequence", "gap"],
])("the audit notices %s changed behind the triggers", async (table, column, problem) => {
  const shift = (by: number) =>
    sql(
      `BEGIN; SET LOCAL session_replication_role = replica; UPDATE ${table} SET ${column} = ${column} + ${by}; COMMIT`,
    );
  await shift(1000);
  const audit = await exchange.audit();
  await shift(-1000);
  expect(audit).toMatchObject({
    balanced: false,
    problems: expect.arrayContaining([expect.stringContaining(problem)]),
  });
});
