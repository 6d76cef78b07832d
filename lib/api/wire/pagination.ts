import { z } from "zod";
import { siteUrl } from "@/lib/platform/links";
import { type Page, PAGE_SIZE, type PageRequest } from "@/lib/platform/page";
import type { Call } from "../endpoint";

const MAX_OFFSET = 1_000_000_000;

export const pageQuery = z.object({
  limit: z.int().min(1).max(PAGE_SIZE.max).default(PAGE_SIZE.default),
  offset: z.int().min(0).max(MAX_OFFSET).default(0),
});

const pagination = z.object({
  limit: z.int(),
  offset: z.int(),
  total: z.int(),
  has_more: z.boolean(),
  next_page_url: z.url().nullable(),
});

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; pagination: typeof pagination }> {
  return z.object({ data: z.array(item), pagination });
}

/** The next page's link keeps the request's other parameters. */
export function presentPage<Item, Wire>(
  { ctx, request, query }: Pick<Call, "ctx" | "request"> & { query: PageRequest },
  { items, total }: Page<Item>,
  present: (item: Item) => Wire,
): { data: Wire[]; pagination: z.output<typeof pagination> } {
  const { limit, offset } = query;
  const hasMore = offset + limit < total;
  const next = new URL(request.url);
  next.searchParams.set("limit", String(limit));
  next.searchParams.set("offset", String(offset + limit));
  const nextPageUrl = hasMore ? siteUrl(ctx, next.pathname + next.search) : null;
  return {
    data: items.map((item) => present(item)),
    pagination: { limit, offset, total, has_more: hasMore, next_page_url: nextPageUrl },
  };
}
