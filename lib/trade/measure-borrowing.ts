import { type Measure, readPublishedShingles } from "@/lib/catalogue/fingerprint-index";
import { chainFrom, findBase } from "@/lib/catalogue/lineage";
import type { Context } from "@/lib/platform/context";
import { containment, type Shingles } from "@/lib/vetting/shingles";
import { withoutMembers } from "@/lib/vetting/text/set-difference";
import { countShared } from "@/lib/vetting/text/sorted-set";
import type { Placement } from "./placement";

/** The text of the ancestors that a submission shares with another skill, published or not. */
async function readCommonText(ctx: Context, { ancestors }: Placement, otherId: string): Promise<Int32Array> {
  if (ancestors.length === 0) return new Int32Array();
  const first = await ctx.db.submission.findUniqueOrThrow({
    where: { id: otherId },
    select: { baseSkillId: true },
  });
  const theirs = await chainFrom(ctx, await findBase(ctx, first));
  return readPublishedShingles(
    ctx.db,
    theirs.map(({ id }) => id).filter((id) => ancestors.some((own) => own.id === id)),
  );
}

/**
 * How a version or an improvement is compared with a skill outside its lineage. If it takes nothing new from
 * that skill, what it inherits was judged before. Otherwise all that it holds counts, so that a copy cannot be
 * gathered in instalments; but two improvements of one base are not alike for the text of that base.
 */
export async function measureBorrowing(
  ctx: Context,
  shingles: Shingles,
  placement: Placement,
): Promise<Measure | undefined> {
  if (placement.sourceIds.length === 0) return undefined;
  const added = withoutMembers(
    shingles.withLicences,
    await readPublishedShingles(ctx.db, placement.sourceIds),
  );
  return async (otherId, other) => {
    if (countShared(added, other.hashes) === 0) return { shareOfSubmission: 0, shareOfOther: 0 };
    const common = await readCommonText(ctx, placement, otherId);
    const share: typeof containment = (a, b) =>
      Math.min(containment(a, b), containment({ hashes: withoutMembers(a.hashes, common) }, b));
    return { shareOfSubmission: share(shingles, other), shareOfOther: share(other, shingles) };
  };
}
