import { indexFingerprints } from "@/lib/catalogue/fingerprint-index";
import { loadFiles, splitFiles } from "@/lib/catalogue/skill-files";
import type { Submission } from "@/lib/catalogue/submission";
import type { Transaction } from "@/lib/platform/transaction";
import { shingleSkillPaced } from "@/lib/vetting/shingles";

/** What vetting rejects is not indexed, so overturning the rejection must do that before publishing. */
export async function indexOverturned(tx: Transaction, { id, files }: Submission): Promise<void> {
  await indexFingerprints(tx.db, id, await shingleSkillPaced(splitFiles(await loadFiles(tx.db, files))));
}
