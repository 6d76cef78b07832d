import type { Context } from "@/lib/platform/context";
import type { Page, PageRequest } from "@/lib/platform/page";
import type { Version } from "./find-skill";
import { asSubmission } from "./submission";

/** A skill's published versions, newest first. */
export async function listVersions(ctx: Context, skillId: string, page: PageRequest): Promise<Page<Version>> {
  const where = { skillId, version: { not: null } };
  const rows = await ctx.db.submission.findMany({
    where,
    orderBy: { version: "desc" },
    take: page.limit,
    skip: page.offset,
  });
  const items = rows.flatMap((row) =>
    row.version === null ? [] : [{ ...asSubmission(row), version: row.version }],
  );
  return { items, total: await ctx.db.submission.count({ where }) };
}
