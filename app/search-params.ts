import { PAGE_SIZE, type PageRequest } from "@/lib/platform/page";

export type SearchParams = Record<string, string | string[] | undefined>;

/** The rows that `?page=` asks for, or null if it is not a page number. */
export function readPageNumber(
  page: SearchParams[string],
  limit: number = PAGE_SIZE.default,
): PageRequest | null {
  if (page === undefined || page === "") return { limit, offset: 0 };
  return /^[1-9]\d{0,6}$/.test(String(page)) ? { limit, offset: (Number(page) - 1) * limit } : null;
}

/** A path with those of the parameters that have a value. Page 1 is the path itself. */
export function withParams(path: string, params: Record<string, string | number | undefined>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined && value !== "" && !(name === "page" && value === 1))
      query.set(name, String(value));
  }
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}
