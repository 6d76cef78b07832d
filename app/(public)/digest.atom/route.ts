import { SITE_NAME } from "@/app/identity";
import { type Digest, listDigests } from "@/lib/catalogue/digests";
import type { SkillSummary } from "@/lib/catalogue/summary";
import type { Context } from "@/lib/platform/context";
import { currentContext } from "@/lib/platform/current-context";
import { siteUrl, skillPageUrl } from "@/lib/platform/links";
import {
  DIGEST_SUMMARY,
  DIGEST_TITLE,
  digestPath,
  FEED_PATH,
  figuresOf,
  LISTS,
  titleOf,
} from "../digest/wording";
import { textResponse } from "../text-response";

export const dynamic = "force-dynamic";

const WEEKS = 20;

/** XML has no way to write control characters, and a single one would spoil the whole feed. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, " ")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function itemOf(ctx: Context, { slug, name, shortDescription }: SkillSummary): string {
  return `<li><a href="${escaped(skillPageUrl(ctx, slug))}">${escaped(name)}</a>: ${escaped(shortDescription)}</li>`;
}

function entryOf(ctx: Context, digest: Digest): string {
  const url = escaped(siteUrl(ctx, digestPath(digest)));
  const lists = LISTS.filter(({ name }) => digest.lists[name].length > 0).map(
    ({ name, title }) =>
      `<h2>${title}</h2><ul>${digest.lists[name].map((skill) => itemOf(ctx, skill)).join("")}</ul>`,
  );
  return `<entry>
<id>${url}</id><link href="${url}"/><title>${titleOf(digest)}</title>
<updated>${digest.createdAt.toISOString()}</updated><summary>${figuresOf(digest)}</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">${lists.join("")}</div></content>
</entry>\n`;
}

export async function GET(): Promise<Response> {
  const ctx = currentContext();
  const { items } = await listDigests(ctx, { limit: WEEKS, offset: 0 });
  const updatedAt = new Date(Math.max(0, ...items.map(({ createdAt }) => createdAt.getTime())));
  const self = escaped(siteUrl(ctx, FEED_PATH));
  return textResponse(
    "application/atom+xml",
    `<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>${self}</id><link rel="self" href="${self}"/><link href="${escaped(siteUrl(ctx, "/digest"))}"/>
<title>${SITE_NAME}: ${DIGEST_TITLE}</title><subtitle>${DIGEST_SUMMARY}</subtitle>
<author><name>${SITE_NAME}</name></author><updated>${updatedAt.toISOString()}</updated>
${items.map((digest) => entryOf(ctx, digest)).join("")}</feed>\n`,
  );
}
