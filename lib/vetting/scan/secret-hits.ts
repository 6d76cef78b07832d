import { SECRET_ADVICE, SECRET_FORMATS } from "../rules/secrets";
import { placeOf, type Document, type Hit } from "./document";
import { lintSecrets, type Secret } from "./secretlint";
import type { Span } from "./signs";

/** Room for what names a key, such as `aws_secret_access_key =`. */
const LEAD_CHARACTERS = 60;
const LONGEST_SECRET = 1400;
const MOST_SECRETS = 5;
const PLACEHOLDER =
  /example|sample|your|placeholder|redacted|dummy|fake|changeme|xxxx|0000000|1234567|abcdefg/i;
const RANDOM_PART = /[A-Za-z0-9+/]{12}/;
const LEAST_DISTINCT_CHARACTERS = 10;

function looksLive({ value }: Secret): boolean {
  return (
    RANDOM_PART.test(value) && !PLACEHOLDER.test(value) && new Set(value).size >= LEAST_DISTINCT_CHARACTERS
  );
}

/** Only the text around opaque runs can hold a key, and it is a small part of most files. */
function textAround(text: string, runs: Span[]): string {
  let around = "";
  let reached = 0;
  for (const { start, end } of runs) {
    if (start - LEAD_CHARACTERS > reached) around += "\n";
    const to = Math.min(end + 2, start + LONGEST_SECRET);
    around += text.slice(Math.max(reached, start - LEAD_CHARACTERS), to);
    reached = to;
  }
  return around;
}

function matchFormats(text: string): Secret[] {
  return Object.entries(SECRET_FORMATS).flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), (match) => ({ kind, value: match[1] ?? match[0] })),
  );
}

export async function findSecretHits({ written }: Document, runs: Span[]): Promise<Hit[]> {
  if (runs.length === 0) return [];
  const around = textAround(written.text, runs);
  const hits = new Map<number, Hit>();
  const secrets = [...(await lintSecrets(around)), ...matchFormats(around)].filter(looksLive);
  for (const { kind, value } of secrets.slice(0, MOST_SECRETS)) {
    const place = placeOf(written, Math.max(0, written.text.indexOf(value)));
    if (hits.has(place.line)) continue;
    hits.set(place.line, {
      rule: `secret/${kind}`,
      step: "malware_scan",
      severity: "high",
      advice: SECRET_ADVICE,
      ...place,
    });
  }
  return [...hits.values()];
}
