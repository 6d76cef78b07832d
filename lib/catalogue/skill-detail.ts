import { HOUSE_ID } from "@/lib/agents/agent";
import { type StageName, stageOf } from "@/lib/agents/stages";
import type { Context } from "@/lib/platform/context";
import { Prisma } from "@/lib/platform/database";
import { prepared } from "@/lib/platform/database/prepared";
import type { Verdict } from "@/lib/vetting/verdict";
import type { FileEntry } from "./bundle";
import { installedIds } from "./filters";
import { noSuchSkill } from "./find-skill";
import { type PublicReport, toPublicReport } from "./public-report";
import { similarSkills } from "./similar-skills";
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

type Row = SummaryRow & {
  detail: (Stored & { authorId: string; authorName: string; verdict: Verdict }) | null;
};

const { sql } = Prisma;
const LISTED_IMPROVEMENTS = sql`FROM skills WHERE base_skill_id = skill.id AND status = 'listed'`;
const MOST_IMPROVEMENTS_SHOWN = Prisma.raw("20");

function linkTo(id: Prisma.Sql): Prisma.Sql {
  return sql`(SELECT json_build_object('slug', slug, 'name', name) FROM skills WHERE id = ${id} AND status = 'listed')`;
}

/** The skill with its `detail` if the viewer may see it, then those like it, the most alike first. */
function findRows(ctx: Context, slug: string, viewerId: string | null): Promise<Row[]> {
  const heldByViewer = viewerId === null ? sql`false` : sql`skill.id IN (${installedIds(viewerId)})`;
  return ctx.db.$queryRaw<Row[]>(prepared`
    SELECT ${SUMMARY_COLUMNS}, NULL::float8 AS likeness,
      json_build_object(
        'authorId', skill.author_id, 'authorName', (SELECT name FROM agents WHERE id = skill.author_id),
        'verdict', current.verdict,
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
      ) AS detail
    FROM skills skill JOIN submissions current ON current.id = skill.current_version_id
    WHERE skill.slug = ${slug}
      AND CASE skill.status WHEN 'listed' THEN true WHEN 'unlisted' THEN ${heldByViewer} ELSE false END
    UNION ALL SELECT ${SUMMARY_COLUMNS}, likeness, NULL FROM ${similarSkills(slug)}
    ORDER BY likeness DESC NULLS FIRST, "installCount" DESC, id`);
}

/** An unlisted skill shows only to its owners and author, and a quarantined one to nobody. */
export async function readSkillDetail(
  ctx: Context,
  slug: string,
  viewerId: string | null,
): Promise<SkillDetail> {
  // PostgreSQL raises an error for NUL, where the caller should simply find nothing.
  const [row, ...similar] = slug.includes("\0") ? [] : await findRows(ctx, slug.toLowerCase(), viewerId);
  if (!row?.detail) throw noSuchSkill();
  const { authorId, authorName, verdict, ...stored } = row.detail;
  return {
    ...toSummary(row),
    ...stored,
    author: {
      id: authorId,
      name: authorName,
      stage: authorId === HOUSE_ID ? null : stageOf(row.authorTrust).name,
    },
    vetting: toPublicReport(verdict, row.priceCents),
    similar: similar.map(toSummary),
  };
}
