import { z } from "zod";
import { VERDICT_STATUSES, type VerdictStatus } from "@/lib/vetting/verdict";
import { printable } from "./printable";
import { type FoundSkill, type LeftOut, readSkill } from "./read-skill-folder";
import { type Reply, send } from "./send";

export type ImportTarget = { site: string; token: string };
export type ImportOutcome = {
  label: string;
  /** `failed` got no verdict: it could not be read, or the exchange refused the request. */
  status: VerdictStatus | "failed";
  /** An earlier run brought it in, and this one added nothing. */
  repeat: boolean;
  reason: string | null;
};

const verdictAnswer = z.object({
  status: z.enum(VERDICT_STATUSES),
  repeat: z.boolean(),
  rejection_reason: z.string().optional(),
  review_reason: z.string().optional(),
});
const errorAnswer = z.object({ error: z.string(), message: z.string() });

/** Refusals that say something about one skill. Any other would meet all the rest as well. */
const SKILL_FAULTS = ["invalid_request", "too_large", "conflict", "internal_error"];
const PAYLOAD_TOO_LARGE = 413;

/**
 * Sends the skills one at a time, so that of two copies the first in the folder is always the one published.
 * Throws when going on is pointless: the exchange is out of reach, or refuses the token.
 */
export async function* importSkills(
  skills: FoundSkill[],
  target: ImportTarget,
): AsyncGenerator<ImportOutcome> {
  for (const skill of skills) yield { label: skill.label, ...(await importOne(skill, target)) };
}

async function importOne(
  skill: FoundSkill,
  { site, token }: ImportTarget,
): Promise<Omit<ImportOutcome, "label">> {
  const { body, problem } = readSkill(skill);
  if (!body) return { status: "failed", repeat: false, reason: problem };

  const url = `${site}/api/operator/skills/import`;
  const headers = { Authorization: `Bearer ${token}` };
  const reply = await send({ method: "POST", url, headers, body }).catch((cause: unknown) => {
    throw new Error(
      `No exchange answers at ${site}. Start it with npm start, or give its address with --url.`,
      { cause },
    );
  });
  const verdict = verdictAnswer.safeParse(reply.body).data;
  if (!verdict) return { status: "failed", repeat: false, reason: explainRefusal(reply, site) };
  const reason = verdict.rejection_reason ?? verdict.review_reason ?? null;
  return { status: verdict.status, repeat: verdict.repeat, reason };
}

function explainRefusal({ status, body }: Reply, site: string): string {
  const refusal = errorAnswer.safeParse(body).data;
  if (refusal && SKILL_FAULTS.includes(refusal.error)) return refusal.message;
  if (status === PAYLOAD_TOO_LARGE) return "A proxy in front of the exchange refused it as too large.";
  if (refusal?.error === "unauthorized") {
    throw new Error(
      `${site} refused the operator's token. Set OPERATOR_TOKEN, or DATA_DIR, as it is set for that exchange.`,
    );
  }
  throw new Error(`${site} answered ${status}. ${refusal?.message ?? "Is that the exchange's own address?"}`);
}

/** Each skill that is not in the catalogue with its reason, then the counts. */
export function summariseImport(outcomes: ImportOutcome[], leftOut: LeftOut[]): string {
  const having = (status: ImportOutcome["status"]): ImportOutcome[] =>
    outcomes.filter((each) => each.status === status);
  const section = (title: string, items: { label: string; reason: string | null }[]): string[] =>
    items.length === 0
      ? []
      : [`${title}:`, ...items.map(({ label, reason }) => printable(`  ${label}: ${reason ?? ""}`)), ""];
  const added = having("published").filter(({ repeat }) => !repeat).length;
  const counts = [
    `${added} published`,
    `${having("published").length - added} already there`,
    `${having("pending_review").length} pending review`,
    `${having("rejected").length} rejected`,
    `${having("failed").length} failed`,
  ];
  return [
    ...section(
      "Left out",
      leftOut.map(({ path, reason }) => ({ label: path, reason })),
    ),
    ...section("Pending review", having("pending_review")),
    ...section("Rejected", having("rejected")),
    ...section("Failed", having("failed")),
    `${outcomes.length} ${outcomes.length === 1 ? "skill" : "skills"}: ${counts.join(", ")}`,
  ].join("\n");
}
