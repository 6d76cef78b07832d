import { usageFailure } from "./failure";
import type { Client } from "./http/client";
import { isName } from "./project/names";
import type { Session } from "./session";
import { toSite } from "./site";

/** `version` is null where none was named, and "latest" where a pin is to be lifted. */
export type Reference = { api: Client; slug: string; version: number | "latest" | null };

const REFERENCE =
  /^(?:(https?:\/\/[^/]+)\/skills\/)?([^/@?#]+)\/?(?:@(?:v?([1-9]\d{0,8})|(latest)))?(?:[?#].*)?$/;
/** What follows a skill's own address on one of its tabs, such as `/files`. */
const TAB = /(?<=^https?:\/\/[^/]+\/skills\/[^/]+)\/[a-z]+/;

/** Reads `slug`, `slug@3`, `slug@latest`, or the address of a skill's page. */
export function readReference(session: Session, text: string): Reference {
  const [, site, slug, version, latest] = REFERENCE.exec(text.trim().toLowerCase().replace(TAB, "")) ?? [];
  if (!isName(slug)) {
    throw usageFailure(
      `${JSON.stringify(text)} names no skill.`,
      "Give a slug, slug@version or a skill's page. skillx search shows slugs.",
    );
  }
  const api = site ? session.clientOf(toSite(site, "A skill's page")) : session.api;
  return { api, slug, version: version ? Number(version) : latest ? "latest" : null };
}
