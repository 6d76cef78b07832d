import { isRecord } from "@/lib/platform/is-record";
import { Failure, failure, type FailureKind } from "../failure";
import type { Incoming } from "./transport";

const KINDS: Record<number, FailureKind | undefined> = {
  400: "usage",
  401: "key",
  402: "refused",
  403: "refused",
  404: "notFound",
  409: "refused",
  413: "usage",
  429: "unavailable",
};

export const KEY_HINT = "Run skillx register or skillx login, or set SKILLX_KEY.";

export function parseObject(bytes: Buffer): Record<string, unknown> | null {
  try {
    const value: unknown = JSON.parse(bytes.toString());
    return isRecord(value) ? value : null;
  } catch {
    return null;
  }
}

export function notAnExchange(site: string, status: number): Failure {
  return failure(
    "unavailable",
    "bad_answer",
    `${site} answered ${status}, but not as an exchange does.`,
    "Check --url or SKILLX_URL.",
  );
}

/** The API's hints name its routes; a user of skillx needs the command. */
function hintFor(status: number, hint: unknown): string | undefined {
  if (status === 401) return KEY_HINT;
  if (typeof hint !== "string") return undefined;
  return hint
    .replace(/GET \/api\/v1\/skills\?q=\.*/, "skillx search.")
    .replace(/POST \/api\/v1\/skills\/([\w-]+)\/purchase/, "skillx install $1");
}

/** Any answer but a success, as a failure. */
export function toFailure(site: string, { status, headers, bytes }: Incoming): Failure {
  if (status < 400 && headers.location) {
    const cure =
      "skillx follows no redirect, so that a key stays with its site. If you trust that address, give it with --url.";
    return failure("unavailable", "redirected", `${site} redirects to ${headers.location}`, cure);
  }
  const body = parseObject(bytes);
  if (typeof body?.error !== "string" || typeof body.message !== "string") return notAnExchange(site, status);
  const problem = { ...body, error: body.error, message: body.message, hint: hintFor(status, body.hint) };
  return new Failure(KINDS[status] ?? (status >= 500 ? "unavailable" : "failed"), problem);
}

/** How long a busy site asks us to stay away; null if it is not asking. */
export function secondsToWait({ status, headers }: Incoming): number | null {
  const asked = headers["retry-after"];
  if (status !== 429 && !(status === 503 && asked)) return null;
  const seconds = /^\d+$/.test(asked ?? "") ? Number(asked) : (Date.parse(asked ?? "") - Date.now()) / 1000;
  return Math.max(1, Math.ceil(seconds) || 0);
}
