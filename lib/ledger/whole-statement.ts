import type { Context } from "@/lib/platform/context";
import type { LedgerEntry, LedgerTransaction } from "@/lib/platform/generated/client";
import type { Heading } from "./accounts";
import type { StatementLine } from "./statement";

const BATCH_ENTRIES = 1000;

type Entry = LedgerEntry & { transaction: LedgerTransaction };

/** `balanceCents` is both pots after the line. */
export type BalancedLine = StatementLine & { balanceCents: number };

/** An agent's entries are written under its lock, so those of one transaction follow each other. */
async function* readByTransaction(
  ctx: Context,
  ownerId: string,
  batchEntries: number,
): AsyncGenerator<Entry[]> {
  let group: Entry[] = [];
  for (;;) {
    const batch = await ctx.db.ledgerEntry.findMany({
      where: { ownerId, id: { gt: group.at(-1)?.id ?? 0 } },
      include: { transaction: true },
      orderBy: { id: "asc" },
      take: batchEntries,
    });
    if (batch.length === 0) break;
    for (const entry of batch) {
      if (group[0] && group[0].transactionId !== entry.transactionId) {
        yield group;
        group = [];
      }
      group.push(entry);
    }
  }
  yield group;
}

function sumCents(entries: Entry[], kind?: string): number {
  return entries.reduce(
    (cents, entry) => cents + (!kind || entry.accountKind === kind ? Number(entry.amountCents) : 0),
    0,
  );
}

/** Every line of an agent's statement, oldest first. Only one batch is in memory at a time. */
export async function* readWholeStatement(
  ctx: Context,
  agentId: string,
  batchEntries = BATCH_ENTRIES,
): AsyncGenerator<BalancedLine> {
  let balanceCents = 0;
  for await (const group of readByTransaction(ctx, agentId, batchEntries)) {
    for (const [heading, header] of new Map(group.map((entry) => [entry.heading, entry.transaction]))) {
      const entries = group.filter((entry) => entry.heading === heading);
      const [creditsCents, earningsCents] = [sumCents(entries, "credits"), sumCents(entries, "earnings")];
      balanceCents += creditsCents + earningsCents;
      const { id: transactionId, kind, memo, referenceId, createdAt } = header;
      yield {
        transactionId,
        kind,
        heading: heading as Heading,
        memo,
        referenceId,
        createdAt,
        amountCents: sumCents(entries),
        creditsCents,
        earningsCents,
        balanceCents,
      };
    }
  }
}
