import type { Context } from "@/lib/platform/context";
import { Prisma } from "@/lib/platform/database";
import {
  columnConditions,
  filterConditions,
  installedIds,
  rolledUpCount,
  type SkillFilters,
} from "./filters";

/** Skills that rank equally against a search. `query` is a tsquery, or null where there is no search. */
export type Tier = { query: string | null; size: number };

/** What a list holds, best tier first. It is true for as long as the catalogue keeps its revision. */
export type Matches = { revision: bigint; listedSkills: number; tiers: Tier[] };

type Totals = { revision: bigint; listedSkills: number; total: number };
type SearchTotals = Totals & { matches: string; tests: string[]; sizes: Record<number, number> | null };

const { sql } = Prisma;
const CATALOGUE_STATE = sql`catalogue_revision() AS revision, ${rolledUpCount({})} AS "listedSkills"`;

async function countFiltered(ctx: Context, filters: SkillFilters): Promise<Matches> {
  const installed = filters.notInstalledBy
    ? sql`(SELECT count(*)::integer FROM listings
        WHERE skill_id = ANY (ARRAY(${installedIds(filters.notInstalledBy)})) AND ${columnConditions(filters)})`
    : sql`0`;
  const [{ total, ...state }] = await ctx.db.$queryRaw<[Totals]>`
    SELECT ${CATALOGUE_STATE}, ${rolledUpCount(filters)} - ${installed} AS total`;
  return { ...state, tiers: [{ query: null, size: total }] };
}

async function countFound(ctx: Context, filters: SkillFilters, byRelevance: boolean): Promise<Matches> {
  const passes = filterConditions(filters, sql`skill_id`);
  // Most matches pass no test, so the index picks out the few that must be examined.
  const [{ total, matches, tests, sizes, ...state }] = await ctx.db.$queryRaw<[SearchTotals]>`
    WITH search AS MATERIALIZED (
      SELECT matches, ${byRelevance ? sql`exact || close` : sql`exact`} AS tests FROM search_query(${filters.q})
    ), ranked AS (
      SELECT search_first_passed(terms, (SELECT tests FROM search)) AS place, count(*) AS size FROM listings
      WHERE terms @@ (SELECT matches && (SELECT search_any(test) FROM unnest(tests) test) FROM search) AND ${passes}
      GROUP BY place
    )
    SELECT ${CATALOGUE_STATE}, matches::text, tests::text[],
      (SELECT json_object_agg(place - 1, size) FROM ranked) AS sizes,
      (SELECT count(*)::integer FROM listings WHERE terms @@ (SELECT matches FROM search) AND ${passes}) AS total
    FROM search`;

  const failingFirst = (count: number): string =>
    [`(${matches})`, ...tests.slice(0, count).map((test) => `!(${test})`)].join(" & ");
  const ranked = tests.map((test, place) => ({
    query: `${failingFirst(place)} & (${test})`,
    size: sizes?.[place] ?? 0,
  }));
  const rest = { query: failingFirst(tests.length), size: total - sizeOf(ranked) };
  return { ...state, tiers: [...ranked, rest].filter(({ size }) => size > 0) };
}

export function sizeOf(tiers: Tier[]): number {
  return tiers.reduce((sum, { size }) => sum + size, 0);
}

/** Unless it is ranked `byRelevance`, a search sets apart only an exact slug or name. */
export function countMatches(ctx: Context, filters: SkillFilters, byRelevance: boolean): Promise<Matches> {
  return filters.q ? countFound(ctx, filters, byRelevance) : countFiltered(ctx, filters);
}
