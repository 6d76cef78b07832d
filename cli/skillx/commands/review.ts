import type { Report } from "../report";
import type { Session } from "../session";
import { readReference } from "../skill-reference";

export async function review(
  session: Session,
  text: string,
  body: { rating: number; comment?: string },
): Promise<Report> {
  const { api, slug } = readReference(session, text);
  const data = await api.keyed.call("POST /api/v1/skills/{slug}/reviews", { slug, body });
  return { data, lines: [`Rated ${slug} ${body.rating}/5.`] };
}
