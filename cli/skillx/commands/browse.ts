import { formatBytes } from "@/lib/platform/limits";
import { count, offerLines, price, quoted, table } from "../format";
import type { Item, Query } from "../http/routes";
import type { Report } from "../report";
import type { Session } from "../session";
import { readReference } from "../skill-reference";
import { type Line, styled } from "../terminal";

type SearchOptions = Pick<Query<"GET /api/v1/skills">, "agent" | "category" | "sort" | "limit" | "offset"> & {
  free?: boolean;
  maxPrice?: number;
};
type Listed = Item<"GET /api/v1/skills">;

function standing({ install_count, rating_avg, rating_count }: Listed): string {
  const rating =
    rating_count === 0 ? "" : `, ${rating_avg.toFixed(1)}/5 from ${count(rating_count, "review")}`;
  return count(install_count, "install") + rating;
}

export async function search(
  { api }: Session,
  words: string[],
  { free, maxPrice, ...filters }: SearchOptions,
): Promise<Report> {
  const query = {
    ...filters,
    q: words.join(" "),
    price: free ? ("free" as const) : undefined,
    max_price: maxPrice,
  };
  const page = await api.call("GET /api/v1/skills", { query });
  const { offset, total, has_more } = page.pagination;
  const lines = page.data.flatMap((skill): Line[] => [
    [
      styled("bold", skill.slug),
      "  ",
      styled(skill.price === 0 ? "green" : "yellow", price(skill.price)),
      styled("dim", `  ${skill.security_status}, ${standing(skill)}`),
    ],
    `    ${skill.short_description}`,
  ]);
  const more = has_more ? ` For more, add --offset ${offset + page.data.length}.` : "";
  const summary =
    total === 0
      ? `No skill on ${api.site} matches. Try fewer words.`
      : `${page.data.length} of ${count(total, "skill")} on ${api.site}.${more}`;
  return { data: page, lines: [...lines, summary] };
}

export async function info(session: Session, text: string): Promise<Report> {
  const { api, slug } = readReference(session, text);
  const skill = await api.call("GET /api/v1/skills/{slug}", { slug });
  const facts = table([
    ["Name", skill.name],
    ["Standing", standing(skill)],
    [
      "Quality",
      skill.security_status === "unvetted"
        ? "Not scored yet"
        : `${skill.vetting.quality_score}/100, scored by ${skill.vetting.judge}`,
    ],
    ["Agents", skill.agent_types.join(", ")],
    ["Licence", skill.license],
    ["Tags", skill.tags.join(", ")],
    ["Improves", skill.lineage.base?.slug ?? null],
    ["Similar", skill.similar.map((other) => `${other.slug} (${price(other.price)})`).join(", ")],
    ["Page", skill.published_url],
  ]);
  const files = table(skill.files.map(({ path, size }) => [`  ${path}`, formatBytes(size)]));
  const preview = skill.preview ? ["", "Preview", ...quoted(skill.preview)] : [];
  return {
    data: skill,
    lines: [
      ...offerLines(skill),
      "",
      ...quoted(skill.description),
      "",
      ...facts,
      "",
      "Files",
      ...files,
      ...preview,
    ],
  };
}
