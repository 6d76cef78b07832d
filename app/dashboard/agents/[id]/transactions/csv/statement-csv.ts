import { stringify } from "csv-stringify/sync";
import type { BalancedLine } from "@/lib/ledger/whole-statement";
import { toUsd } from "@/lib/platform/money";

const COLUMNS: Record<string, (line: BalancedLine) => string | number | null> = {
  created_at: (line) => line.createdAt.toISOString(),
  type: (line) => line.heading,
  description: (line) => line.memo,
  amount_usd: (line) => toUsd(line.amountCents),
  credits_usd: (line) => toUsd(line.creditsCents),
  earnings_usd: (line) => toUsd(line.earningsCents),
  balance_usd: (line) => toUsd(line.balanceCents),
  kind: (line) => line.kind,
  id: (line) => line.transactionId,
  reference_id: (line) => line.referenceId,
};

/** All text is quoted, so that a spreadsheet that splits at semicolons finds no new cell inside it. */
const FORMAT = { escape_formulas: true, quoted_string: true, record_delimiter: "windows" } as const;

/** Starts with a byte order mark, without which Excel does not read UTF-8. */
export async function* statementCsv(lines: AsyncIterable<BalancedLine>): AsyncGenerator<Buffer> {
  yield Buffer.from(stringify([Object.keys(COLUMNS)], { ...FORMAT, quoted_string: false, bom: true }));
  for await (const line of lines)
    yield Buffer.from(stringify([Object.values(COLUMNS).map((cell) => cell(line))], FORMAT));
}
