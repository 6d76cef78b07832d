import { notFound } from "next/navigation";
import type { PageRequest } from "@/lib/platform/page";
import type { ListView } from "../components/paged";
import { readPageNumber, type SearchParams, withParams } from "../search-params";

export async function requestedRows(searchParams: Promise<SearchParams>): Promise<PageRequest> {
  return readPageNumber((await searchParams).page) ?? notFound();
}

export function listView(path: string, page: PageRequest): ListView {
  return { page, hrefOf: (number) => withParams(path, { page: number }) };
}
