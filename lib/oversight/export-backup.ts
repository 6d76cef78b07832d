import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import type { Context } from "@/lib/platform/context";
import { logOperatorAction, type OperatorAct } from "@/lib/platform/operator-log";
import { transaction } from "@/lib/platform/transaction";

/** Goes through a file, so that a slow download does not hold the embedded database's one connection. */
export async function exportBackup(
  ctx: Context,
  act: OperatorAct,
): Promise<{ stream: Readable; sizeBytes: number }> {
  await transaction(ctx, (tx) => logOperatorAction(tx, act, { action: "take_backup", target: "database" }));
  const folder = await mkdtemp(join(tmpdir(), "exchange-backup-"));
  try {
    await writeBackup(ctx, join(folder, "backup"));
    const file = await open(join(folder, "backup"));
    return { sizeBytes: (await file.stat()).size, stream: file.createReadStream() };
  } finally {
    // An open file stays readable, and nothing is left behind however the download ends.
    await rm(folder, { recursive: true, force: true });
  }
}
