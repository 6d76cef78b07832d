import { Prisma } from "@/lib/platform/database";

const EACH_OF_FREE_AND_PAID = Prisma.raw("3");

/**
 * Rows of `skills` named `skill`, each with its `likeness`. Free ones have places of their own, so that a
 * buyer always sees the free alternatives.
 */
export function similarSkills(slug: string): Prisma.Sql {
  return Prisma.sql`
    similar_listings((SELECT id FROM skills WHERE slug = ${slug}), ${EACH_OF_FREE_AND_PAID})
    JOIN skills skill ON skill.id = similar_id`;
}
