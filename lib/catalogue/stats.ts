import type { Context } from "@/lib/platform/context";
import { Prisma } from "@/lib/platform/database";
import { prepared } from "@/lib/platform/database/prepared";
import { rolledUpCount } from "./filters";
import { type Occupation, OCCUPATION_NAMES, OCCUPATION_SLUGS } from "./occupations";

/** Listed skills, registered agents, and purchases that are counted and not refunded. */
export type Totals = { skills: number; users: number; installs: number };
export type Stats = Totals & { occupations: { slug: Occupation; name: string; skills: number }[] };

/** Selects `Totals` from a group of rows of `monthly_counts`. */
export const TOTALS_COLUMNS = Prisma.sql`
  coalesce(sum(amount) FILTER (WHERE measure = 'skills'), 0)::float8 AS skills,
  coalesce(sum(amount) FILTER (WHERE measure = 'users'), 0)::float8 AS users,
  coalesce(sum(amount) FILTER (WHERE measure = 'installs'), 0)::float8 AS installs`;

export async function readStats(ctx: Context): Promise<Stats> {
  const [{ byOccupation, ...totals }] = await ctx.db.$queryRaw<
    [Totals & { byOccupation: Record<Occupation, number> }]
  >(prepared`
    SELECT ${TOTALS_COLUMNS}, (
      SELECT json_object_agg(slug, ${rolledUpCount({}, { occupation: Prisma.sql`slug` })})
      FROM unnest(${OCCUPATION_SLUGS}::text[]) slug
    ) AS "byOccupation"
    FROM monthly_counts`);
  return {
    ...totals,
    occupations: OCCUPATION_SLUGS.map((slug) => ({
      slug,
      name: OCCUPATION_NAMES[slug],
      skills: byOccupation[slug],
    })),
  };
}
