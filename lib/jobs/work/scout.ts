import { findThinCells, findUnmetSearches, recordDemand } from "../demand/find-demand";
import { type JobContext, tally } from "../job";
import { syncMirrors } from "../mirror/sync";

/** Finds what the catalogue lacks, and brings in what the operator's mirrors offer. */
export async function scout(ctx: JobContext): Promise<string> {
  const [searches, cells] = [await findUnmetSearches(ctx), await findThinCells(ctx)];
  const added = await recordDemand(ctx, [...searches, ...cells]);
  const { published, pending_review, rejected, failed } = await syncMirrors(ctx);
  return tally({
    "Unmet searches": searches.length,
    "Thin occupations": cells.length,
    "Newly found": added,
    "Skills mirrored": published,
    "Held or rejected": pending_review + rejected,
    "Not fetched": failed,
  });
}
