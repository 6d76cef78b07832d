import type { Context } from "@/lib/platform/context";

export type Backlog = { heldSubmissions: number; openAppeals: number; openReports: number };

/** What waits for the operator. */
export async function countBacklog({ db }: Context): Promise<Backlog> {
  return {
    heldSubmissions: await db.submission.count({ where: { status: "pending_review" } }),
    openAppeals: await db.appeal.count({ where: { decidedAt: null } }),
    openReports: await db.report.count({ where: { closedAt: null } }),
  };
}
