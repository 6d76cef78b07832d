import type { Context } from "@/lib/platform/context";
import type { Review } from "@/lib/platform/generated/client";
import type { Page, PageRequest } from "@/lib/platform/page";

export const STARS = { least: 1, positive: 4, most: 5 } as const;
export const MAX_COMMENT_CHARACTERS = 2000;

export type SignedReview = Review & { reviewerName: string };

/** The reviews that make up a skill's rating, newest first. */
export async function listReviews(
  ctx: Context,
  skillId: string,
  page: PageRequest,
): Promise<Page<SignedReview>> {
  const where = { skillId, counted: true };
  const reviews = await ctx.db.review.findMany({
    where,
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: page.limit,
    skip: page.offset,
  });
  const reviewers = await ctx.db.agent.findMany({
    where: { id: { in: reviews.map(({ reviewerId }) => reviewerId) } },
    select: { id: true, name: true },
  });
  const names = new Map(reviewers.map(({ id, name }) => [id, name]));
  const items = reviews.map((review) => ({ ...review, reviewerName: names.get(review.reviewerId) ?? "" }));
  return { items, total: await ctx.db.review.count({ where }) };
}
