import { HOUSE_ID } from "@/lib/agents/agent";
import { type StageName, stageOf } from "@/lib/agents/stages";
import type { Context } from "@/lib/platform/context";
import { Prisma } from "@/lib/platform/database";
import type { Verdict } from "@/lib/vetting/verdict";
import type { FileEntry } from "./bundle";
import { installedIds } from "./filters";
import { noSuchSkill } from "./find-skill";
import { type PublicReport, toPublicReport } from "./public-report";
import { findSimilarSkills } from "./similar-skills";
import { type SkillSummary, SUMMARY_COLUMNS, type SummaryRow, toSummary } from "./summary";

type SkillLink = { slug: string; name: string };

type Stored = {
  status: "listed" | "unlisted";
  description: string;
  tags: string[];
  sourceUrl: string | null;
  preview: string | null;
  licence: string | null;
  version: number;
  contentHash: string;
  bundleHash: string;
  files: FileEntry[];
  downloadCount: number;
  /** The skill that this one improves and the first of that chain, while they are listed. */
  lineage: {
    base: SkillLink | null;
    root: SkillLink | null;
    improvements: string | null;
    /** The most installed of the listed skills that improve this one. */
    improvedBy: SkillLink[];
    improvedByCount: number;
  };
};

/** All that a buyer needs to decide, and none of the content. */
export type SkillDetail = SkillSummary &
  Stored & {
    /** The house author has no stage. */
    author: { id: string; name: string; stage: StageName | null };
    vetting: PublicReport;
    similar: SkillSummary[];
  };

type Row = SummaryRow & { stored: Stored; authorId: string; authorName: string; verdict: Verdict };

const { sql } = Prisma;
const LISTED_IMPROVEMENTS = sql`FROM skills WHERE base_skill_id = skill.id AND status = 'listed'`;
const MOST_IMPROVEMENTS_SHOWN = 20;

function linkTo(id: Prisma.Sql): Prisma.Sql {
  return sql`(SELECT json_build_object('slug', slug, 'name', name) FROM skills WHERE id = ${id} AND status = 'listed')`;
}

async function findVisible(ctx: Context, slug: string, viewerId: string | null): Promise<Row | undefined> {
  const heldByViewer = viewerId === null ? sql`false` : sql`skill.id IN (${installedIds(viewerId)})`;
  const [row] = await ctx.db.$queryRaw<Row[]>`
    SELECT ${SUMMARY_COLUMNS}, skill.author_id AS "authorId", current.verdict,
      (SELECT name FROM agents WHERE id = skill.author_id) AS "authorName",
      json_build_object(
        'status', skill.status, 'description', skill.description, 'tags', skill.tags,
        'sourceUrl', skill.source_url, 'preview', skill.preview, 'licence', skill.licence,
        'version', current.version, 'contentHash', current.content_hash, 'bundleHash', current.bundle_hash,
        'files', current.files,
        'downloadCount', coalesce((SELECT count FROM skill_downloads WHERE skill_id = skill.id), 0),
        'lineage', json_build_object(
          'base', ${linkTo(sql`skill.base_skill_id`)}, 'root', ${linkTo(sql`skill.root_skill_id`)},
          'improvements', skill.improvements,
          'improvedBy', ARRAY(
            SELECT json_build_object('slug', slug, 'name', name) ${LISTED_IMPROVEMENTS}
            ORDER BY install_count DESC, created_at, id LIMIT ${MOST_IMPROVEMENTS_SHOWN}),
          'improvedByCount', (SELECT count(*) ${LISTED_IMPROVEMENTS}))
      ) AS stored
    FROM skills skill JOIN submissions current ON current.id = skill.current_version_id
    WHERE skill.slug = ${slug.toLowerCase()}
      AND CASE skill.status WHEN 'listed' THEN true WHEN 'unlisted' THEN ${heldByViewer} ELSE false END`;
  return row;
}

/** An unlisted skill shows only to its owners and author, and a quarantined one to nobody. */
export async function readSkillDetail(
  ctx: Context,
  slug: string,
  viewerId: string | null,
): Promise<SkillDetail> {
  // PostgreSQL raises an error for NUL, where the caller should simply find nothing.
  const row = slug.includes("\0") ? undefined : await findVisible(ctx, slug, viewerId);
  if (!row) throw noSuchSkill();
  return {
    ...toSummary(row),
    ...row.stored,
    author: {
      id: row.authorId,
      name: row.authorName,
      stage: row.authorId === HOUSE_ID ? null : stageOf(row.authorTrust).name,
    },
    vetting: toPublicReport(row.verdict, row.priceCents),
    similar: await findSimilarSkills(ctx, row.id),
  };
}
