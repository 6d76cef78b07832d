import type { Skill } from "@/lib/catalogue/find-skill";
import { readPublishedShingles } from "@/lib/catalogue/fingerprint-index";
import type { Listing } from "@/lib/catalogue/listing";
import { asSubmission } from "@/lib/catalogue/submission";
import type { Context } from "@/lib/platform/context";
import { invalidFields } from "@/lib/platform/errors";
import { bySeverity } from "@/lib/vetting/outcome";
import { startPace } from "@/lib/vetting/scan/pace";
import { scanSkill } from "@/lib/vetting/scan/scan";
import { shingleSkill } from "@/lib/vetting/shingles";
import { withoutMembers } from "@/lib/vetting/text/set-difference";
import { countShared } from "@/lib/vetting/text/sorted-set";
import type { Severity } from "@/lib/vetting/verdict";

/** Text that anyone may read without buying, by the name of its field on the wire. */
export type PublicText = Record<string, string>;

type Described = Pick<Listing, "name" | "description" | "preview" | "tags" | "category" | "sourceUrl"> & {
  improvements: string | null;
};

/** About one sentence: enough to say what is meant, and too little to stand in for the skill. */
const MOST_SHINGLES_QUOTED = 15;

export function otherFieldsOf({ tags, category, sourceUrl, improvements }: Described): PublicText {
  return { tags: tags.join(" "), category, source_url: sourceUrl ?? "", improvements: improvements ?? "" };
}

export function publicTextOf(skill: Described): PublicText {
  return {
    name: skill.name,
    description: skill.description,
    preview: skill.preview ?? "",
    ...otherFieldsOf(skill),
  };
}

/** What a skill's files give away to anyone who reads its detail. */
export function fileFactsOf(files: { path: string }[], licence: string | null): PublicText {
  return { files: files.map(({ path }) => path).join("\n"), license: licence ?? "" };
}

function shingleTexts(texts: PublicText[]): Int32Array {
  return shingleSkill({ skillMd: texts.flatMap((text) => Object.values(text)).join("\n"), files: [] })
    .withLicences;
}

/** The shingles that a skill shows to anyone: its listing, and its files too if it is free. */
async function readOpenShingles(ctx: Context, skills: Skill[]): Promise<Int32Array[]> {
  const versions = await ctx.db.submission.findMany({
    where: { id: { in: skills.map((skill) => skill.currentVersionId) } },
  });
  const facts = versions.map(asSubmission).map(({ files, listing }) => fileFactsOf(files, listing.licence));
  const freeIds = skills.filter(({ priceCents }) => priceCents === 0).map(({ id }) => id);
  return [
    shingleTexts([...skills.map(publicTextOf), ...facts]),
    await readPublishedShingles(ctx.db, freeIds),
  ];
}

/** The field that quotes most, if together they give away what only these skills' buyers may read. */
export async function findPaidQuotation(
  ctx: Context,
  text: PublicText,
  skills: Skill[],
): Promise<string | null> {
  const paidIds = skills.filter(({ priceCents }) => priceCents > 0).map(({ id }) => id);
  if (paidIds.length === 0) return null;
  const open = await readOpenShingles(ctx, skills);
  const closed = open.reduce(
    (rest, shingles) => withoutMembers(rest, shingles),
    await readPublishedShingles(ctx.db, paidIds),
  );
  if (countShared(shingleTexts([text]), closed) <= MOST_SHINGLES_QUOTED) return null;
  const quoted = Object.entries(text).map(([field, value]) => ({
    field,
    count: countShared(shingleTexts([{ value }]), closed),
  }));
  return quoted.reduce((most, each) => (each.count > most.count ? each : most)).field;
}

export const QUOTES_PAID_TEXT = "quotes text that only buyers may read; say it in your own words";

/**
 * Refuses fields in which the scans find something of this severity or worse. `about` names the skill that
 * they belong to, since one that teaches defence may speak of attacks.
 */
export async function requireHarmless(
  text: PublicText,
  about: Pick<Listing, "name" | "description">,
  severity: Severity,
): Promise<void> {
  const { name, description } = about;
  const { findings } = await scanSkill(
    { name, description, preview: null, skillMd: "", files: [], otherFields: text },
    startPace(),
  );
  const problems = findings
    .filter((finding) => finding.file in text && bySeverity(finding, { severity }) <= 0)
    .filter((finding, at, all) => all.findIndex(({ file }) => file === finding.file) === at)
    .map(({ file, rule, advice }) => ({
      field: file,
      message: `did not pass the scan (${rule}). ${advice}`,
    }));
  if (problems.length > 0) throw invalidFields(problems);
}
