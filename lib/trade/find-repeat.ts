import { asSubmission, type Submission } from "@/lib/catalogue/submission";
import type { Context } from "@/lib/platform/context";
import { RULES_VERSION } from "@/lib/vetting/rules";

/** The author's earlier submission of exactly this, if its answer still stands. */
export async function findRepeat(ctx: Context, authorId: string, requestHash: string): Promise<Submission | null> {
  const rows = await ctx.db.submission.findMany({ where: { authorId, requestHash }, orderBy: { createdAt: "desc" } });
  const stands = ({ status, verdict }: Submission): boolean =>
    status === "published" || (!verdict.judgeFailed && verdict.rulesVersion === RULES_VERSION);
  return rows.map(asSubmission).find(stands) ?? null;
}
