import { randomUUID } from "node:crypto";
import { prepared } from "@/lib/platform/database/prepared";
import type { Transaction } from "@/lib/platform/transaction";
import type { Account, Heading } from "./accounts";

export type Posting = { account: Account; heading: Heading; amountCents: number };

export type LedgerRecord = {
  /** Names the cause, such as `purchase:<id>`. The database refuses a second transaction with the same key. */
  key: string;
  kind: string;
  /** Shown to every agent in the transaction. */
  memo: string;
  referenceId?: string;
  postings: readonly Posting[];
};

function byAccount({ account: a }: Posting, { account: b }: Posting): number {
  const [left, right] = [a.ownerId + a.kind, b.ownerId + b.kind];
  return left < right ? -1 : Number(left > right);
}

/**
 * The only way that money moves. The caller holds the lock of every agent in it. The database keeps the
 * balances, and refuses postings that do not sum to zero or that overdraw an account.
 */
export async function post(tx: Transaction, record: LedgerRecord): Promise<void> {
  // Sorted, because each entry locks its account as it is inserted.
  const postings = record.postings.filter(({ amountCents }) => amountCents !== 0).sort(byAccount);
  if (postings.length === 0) return;
  if (!postings.every(({ amountCents }) => Number.isSafeInteger(amountCents))) {
    throw new Error(`${record.key} has an amount that is not whole cents`);
  }

  await tx.db.$executeRaw(prepared`
    WITH header AS (
      INSERT INTO ledger_transactions (id, key, kind, memo, reference_id, created_at)
      VALUES (${randomUUID()}, ${record.key}, ${record.kind}, ${record.memo}, ${record.referenceId ?? null}, ${tx.clock.now()})
      RETURNING id, created_at
    )
    INSERT INTO ledger_entries (transaction_id, account_kind, owner_id, heading, amount_cents, created_at)
    SELECT header.id, kind, owner_id, heading, amount_cents, header.created_at
    FROM header, unnest(
      ${postings.map(({ account }) => account.kind)}::text[],
      ${postings.map(({ account }) => account.ownerId)}::uuid[],
      ${postings.map(({ heading }) => heading)}::text[],
      ${postings.map(({ amountCents }) => amountCents)}::bigint[]
    ) WITH ORDINALITY AS posting (kind, owner_id, heading, amount_cents, position)
    ORDER BY position`);
}
