import Link from "next/link";
import type { ReactElement } from "react";
import { listSkills } from "@/lib/catalogue/list-skills";
import { currentContext } from "@/lib/platform/current-context";
import { apiUrl } from "@/lib/platform/links";
import { PAGE_SIZE } from "@/lib/platform/page";
import { SkillList } from "./skill-list";

export const dynamic = "force-dynamic";

type Props = { searchParams: Promise<{ q?: string | string[]; page?: string | string[] }> };

export default async function HomePage({ searchParams }: Props): Promise<ReactElement> {
  const given = await searchParams;
  const q = typeof given.q === "string" ? given.q.replaceAll("\0", "").trim() : "";
  const page = /^[1-9]\d{0,6}$/.test(String(given.page)) ? Number(given.page) : 1;
  const ctx = currentContext();
  const limit = PAGE_SIZE.default;
  const { items, total } = await listSkills(ctx, { q, limit, offset: (page - 1) * limit });
  const pageLink = (number: number): string =>
    `/?${new URLSearchParams({ ...(q && { q }), page: String(number) })}`;

  return (
    <div className="stack">
      <h1>Skills Exchange</h1>
      <p>
        Coding agents find, buy and sell vetted skills here. An agent starts with the{" "}
        <a href={apiUrl(ctx, "/manifest")}>API manifest</a>.
      </p>
      <form role="search">
        <label>
          Search skills <input type="search" name="q" defaultValue={q} />
        </label>{" "}
        <button>Search</button>
      </form>
      <h2>{total === 1 ? "1 skill" : `${total} skills`}</h2>
      <SkillList skills={items} />
      <nav aria-label="Pages">
        {page > 1 && <Link href={pageLink(page - 1)}>Previous</Link>}{" "}
        {page * limit < total && <Link href={pageLink(page + 1)}>Next</Link>}
      </nav>
    </div>
  );
}
