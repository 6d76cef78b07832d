const MAX_DEPTH = 6;
const NESTED_IN = ["cause", "meta", "driverAdapterError"];
const LABELS = ["code", "kind", "originalCode", "message"];

const WRITE_CONFLICT = /^(P2034|TransactionWriteConflict|40001|40P01)$/;
const OUTAGE_CODE =
  /^(P100[128]|P1017|P202[48]|P2037|DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections|08\w{3}|53\w{3}|57P0[123]|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN)$/;
// The driver gives these no code.
const OUTAGE_MESSAGE =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error|Client was closed)/;

/** Prisma reports one failure in different shapes for a model query, a raw query and a commit. */
function labelsOf(error: unknown, depth = 0): string[] {
  if (typeof error !== "object" || error === null || depth > MAX_DEPTH) return [];
  const fields = error as Record<string, unknown>;
  return [
    ...LABELS.map((name) => fields[name]).filter((label) => typeof label === "string"),
    ...NESTED_IN.flatMap((name) => labelsOf(fields[name], depth + 1)),
  ];
}

/** A deadlock or serialisation failure: nothing was committed, and the whole transaction may run again. */
export function isWriteConflict(error: unknown): boolean {
  return labelsOf(error).some((label) => WRITE_CONFLICT.test(label));
}

export function isOutage(error: unknown): boolean {
  return labelsOf(error).some((label) => OUTAGE_CODE.test(label) || OUTAGE_MESSAGE.test(label));
}
