import type { AgentType } from "@/lib/catalogue/agent-types";
import { slugify } from "@/lib/catalogue/slug";
import { readSkillMd } from "@/lib/vetting/skill-md";
import type { FoundSkill } from "../../read-skill-folder";
import type { SubmissionBody } from "../../submission-body";
import { failure, usageFailure } from "../failure";
import { count, findingLines, price } from "../format";
import type { Client } from "../http/client";
import type { Answer, Item } from "../http/routes";
import { findLocalSkills, hashOf, readLocalSkill } from "../local-skills";
import { combine, type Report, reportEach } from "../report";
import type { Session } from "../session";
import { verdictReport } from "../verdict-report";

type Options = { price?: number; agent?: AgentType[]; slug?: string; improves?: string; notes?: string };
type Own = Item<"GET /api/v1/agents/{id}/skills">;
type Run = {
  api: Client;
  options: Options;
  isDry: boolean;
  own: Own[];
  namesSeen: Map<string, { label: string; hash: string }>;
};
type Local = { label: string; body: SubmissionBody; hash: string };

const FORECASTS = {
  published: "would be published",
  pending_review: "would wait for review",
  rejected: "would be rejected",
};

/** The published skill that this folder is a version of. */
function findListing({ own, options }: Run, { body, hash }: Local): (Own & { slug: string }) | undefined {
  const listed = own.flatMap(({ slug, ...skill }) =>
    skill.listing_status === null || slug === null ? [] : [{ ...skill, slug }],
  );
  if (options.slug === undefined) {
    const bySlug = listed.find(({ slug }) => slug === slugify(body.name));
    return (
      listed.find((skill) => skill.bundle_hash === hash) ??
      listed.find(({ name }) => name === body.name) ??
      bySlug
    );
  }
  const named = listed.find(({ slug }) => slug === options.slug);
  if (named) return named;
  throw failure("notFound", "not_found", `You have published no skill with the slug ${options.slug}.`);
}

/** Two different folders of one name would take turns as each other's next version. */
function requireOwnName({ namesSeen }: Run, { label, body, hash }: Local): void {
  const first = namesSeen.get(body.name) ?? { label, hash };
  namesSeen.set(body.name, first);
  if (first.hash !== hash)
    throw failure(
      "rejected",
      "name_taken",
      `${first.label} is also named ${body.name}.`,
      "Change the name in the frontmatter of one of them.",
    );
}

async function leaveAsItIs({ api, options, isDry }: Run, { label }: Local, skill: Own): Promise<Report> {
  const { slug, version, listing_status } = skill;
  const changes = {
    price: options.price === skill.price ? undefined : options.price,
    agent_types: options.agent,
  };
  if (
    !isDry &&
    slug !== null &&
    listing_status !== null &&
    (changes.price !== undefined || changes.agent_types)
  ) {
    const listing = await api.call("PATCH /api/v1/skills/{slug}", { slug, body: changes });
    return {
      data: { status: "listing_changed", slug, version },
      lines: [`${label}: listed at ${price(listing.price)} for ${listing.agent_types.join(", ")}`],
    };
  }
  const state = listing_status ?? "waiting for review";
  return {
    data: { status: "unchanged", slug, version, listing_status },
    lines: state === "listed" ? [] : [`${label}: unchanged, and ${state}`],
  };
}

function submitted({ label }: Local, answer: Answer<"POST /api/v1/skills/submit">): Report {
  const headlines = {
    published: `published v${answer.version ?? 1} at ${answer.published_url ?? ""}`,
    pending_review: "waits for review",
    rejected: "rejected",
  };
  return verdictReport(label, headlines[answer.status], answer);
}

/** A dry run comes first, because a rejected submission can cost trust and a rejected dry run cannot. */
async function publishOne(run: Run, skill: FoundSkill): Promise<Report> {
  const { api, options } = run;
  const body = readLocalSkill(skill);
  const local = { label: skill.label, body, hash: hashOf(body) };
  requireOwnName(run, local);
  const listing = findListing(run, local);
  const current =
    listing ??
    run.own.find(({ status, bundle_hash }) => status === "pending_review" && bundle_hash === local.hash);
  if (current?.bundle_hash === local.hash) return leaveAsItIs(run, local, current);

  const { name, tags, ...content } = body;
  // A version sends no default: the listing keeps its name, price and agents unless they are given.
  const version = {
    ...content,
    tags: tags.length > 0 ? tags : undefined,
    price: options.price,
    agent_types: options.agent,
    notes: options.notes,
  };
  const first = {
    ...body,
    name,
    price: options.price ?? body.price,
    agent_types: options.agent ?? body.agent_types,
    base_skill_slug: options.improves,
  };
  const forecast = listing
    ? await api.call("POST /api/v1/skills/{slug}/versions/validate", { slug: listing.slug, body: version })
    : await api.call("POST /api/v1/skills/validate", { body: first });
  if (run.isDry || forecast.status === "rejected") {
    return verdictReport(
      local.label,
      run.isDry ? FORECASTS[forecast.status] : "not sent, as it would be rejected",
      forecast,
    );
  }
  return submitted(
    local,
    await (listing
      ? api.call("POST /api/v1/skills/{slug}/versions", { slug: listing.slug, body: version })
      : api.call("POST /api/v1/skills/submit", { body: first })),
  );
}

function checkFormat(skill: FoundSkill): Promise<Report> {
  const { findings } = readSkillMd(readLocalSkill(skill).skill_content);
  return Promise.resolve({
    data: { status: "well_formed", findings },
    lines: [`${skill.label}: ${count(findings.length, "format warning")}`, ...findingLines(findings)],
  });
}

function summarise(reports: Report[]): Report {
  const statuses = reports.map(({ data }) => ("status" in data ? String(data.status).replace("_", " ") : ""));
  const counts = [...new Set(statuses)].map(
    (status) => `${statuses.filter((each) => each === status).length} ${status}`,
  );
  const all = combine(reports);
  return { ...all, lines: [...all.lines, `${count(reports.length, "skill")}: ${counts.join(", ")}.`] };
}

async function runOver(
  session: Session,
  folder: string | undefined,
  options: Options,
  isDry: boolean,
): Promise<Report> {
  const { api, terminal } = session;
  const items = findLocalSkills(session, folder);
  if (items.length > 1 && (options.slug ?? options.improves))
    throw usageFailure(`--slug and --improves are for one skill, and this folder holds ${items.length}.`);
  const batch = {
    verb: isDry ? "Checking" : "Publishing",
    items,
    nameOf: ({ label }: FoundSkill): string => label,
  };
  if (isDry && api.key === null) {
    terminal.note(
      `There is no key for ${api.site}, so only format, paths and sizes are checked. The scans and the score need one.`,
    );
    return combine(await reportEach(terminal, batch, checkFormat));
  }
  const run: Run = {
    api,
    options,
    isDry,
    own: await api.keyed.all("GET /api/v1/agents/{id}/skills"),
    namesSeen: new Map(),
  };
  const reports = await reportEach(terminal, batch, (skill) => publishOne(run, skill));
  if (!isDry) return summarise(reports);
  const all = combine(reports);
  return {
    ...all,
    lines: [
      ...all.lines,
      `Checked ${count(items.length, "skill")}, of which ${reports.filter(({ lines }) => lines.length === 0).length} already published. Nothing was submitted.`,
    ],
  };
}

export function validate(session: Session, folder: string | undefined, options: Options): Promise<Report> {
  return runOver(session, folder, options, true);
}

export function publish(session: Session, folder: string | undefined, options: Options): Promise<Report> {
  return runOver(session, folder, options, false);
}
