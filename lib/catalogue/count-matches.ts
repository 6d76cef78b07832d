import type { Context } from "@/lib/platform/context";
import { Prisma } from "@/lib/platform/database";
import { prepared } from "@/lib/platform/database/prepared";
import {
  columnConditions,
  filterConditions,
  installedIds,
  rolledUpCount,
  type SkillFilters,
} from "./filters";

/** Two tsqueries: the index finds the `candidates`, which is cheaper than to find just the `members`. */
export type TierSearch = { candidates: string; members: string };

/** Skills that rank equally. A list without a search is one tier. */
export type Tier = { search: TierSearch | null; size: number };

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
  const [{ total, ...state }] = await ctx.db.$queryRaw<[Totals]>(prepared`
    SELECT ${CATALOGUE_STATE}, ${rolledUpCount(filters)} - ${installed} AS total`);
  return { ...state, tiers: [{ search: null, size: total }] };
}

function toTiers({ total, matches, tests, sizes }: SearchTotals): Tier[] {
  const failingFirst = (count: number): string =>
    [`(${matches})`, ...tests.slice(0, count).map((test) => `!(${test})`)].join(" & ");
  const ranked = tests.map((test, place) => ({
    search: { candidates: test, members: `${failingFirst(place)} & (${test})` },
    size: sizes?.[place] ?? 0,
  }));
  const rest = {
    search: { candidates: matches, members: failingFirst(tests.length) },
    size: total - sizeOf(ranked),
  };
  return [...ranked, rest].filter(({ size }) => size > 0);
}

async function countFound(
  ctx: Context,
  filters: SkillFilters,
  { byRelevance, allowTypos }: { byRelevance: boolean; allowTypos: boolean },
): Promise<Matches> {
  const passes = filterConditions(filters, sql`skill_id`);
  // Most matches pass no test, so the index picks out the few that do. IS TRUE keeps a condition off the index.
  const [totals] = await ctx.db.$queryRaw<[SearchTotals]>(prepared`
    WITH search AS MATERIALIZED (
      SELECT matches, ${byRelevance ? sql`exact || close` : sql`exact`} AS tests
      FROM search_query(${filters.q}, ${allowTypos})
    ), ranked AS (
      SELECT search_first_passed(terms, (SELECT tests FROM search)) AS place, count(*) AS size FROM listings
      WHERE terms @@ (SELECT search_any(test) FROM search, unnest(tests) test)
        AND (terms @@ (SELECT matches FROM search)) IS TRUE AND ${passes}
      GROUP BY place
    )
    SELECT ${CATALOGUE_STATE}, matches::text, tests::text[],
      (SELECT json_object_agg(place - 1, size) FROM ranked) AS sizes,
      (SELECT count(*)::integer FROM listings WHERE terms @@ (SELECT matches FROM search) AND ${passes}) AS total
    FROM search`);
  return { revision: totals.revision, listedSkills: totals.listedSkills, tiers: toTiers(totals) };
}

export function sizeOf(tiers: Tier[]): number {
  return tiers.reduce((sum, { size }) => sum + size, 0);
}

/** Unless it is ranked `byRelevance`, a search sets apart only an exact slug or name. */
export async function countMatches(
  ctx: Context,
  filters: SkillFilters,
  byRelevance: boolean,
): Promise<Matches> {
  if (!filters.q) return countFiltered(ctx, filters);
  // To allow typos costs a search of its own, which a text that finds something never needs.
  const asTyped = await countFound(ctx, filters, { byRelevance, allowTypos: false });
  return asTyped.tiers.length > 0 ? asTyped : countFound(ctx, filters, { byRelevance, allowTypos: true });
}
