import { messageOf } from "../message-of";

export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  key: 3,
  notFound: 4,
  refused: 5,
  consent: 6,
  rejected: 7,
  unavailable: 8,
  integrity: 9,
} as const;

/** This copy cannot know the site's version, and npx would not fetch the plain address again. */
export const UPGRADE_HINT =
  "Update skillx: the commands on the site's /guide page name its newest, while npx keeps an old copy of /skillx.tgz.";

export type FailureKind = Exclude<keyof typeof EXIT, "ok">;
export type Problem = { error: string; message: string; hint?: string; [field: string]: unknown };

/** Why a command, or its work on one skill, could not be done. `problem` has the shape of the API's errors. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    readonly problem: Problem,
  ) {
    super(problem.message);
  }
}

export function failure(kind: FailureKind, error: string, message: string, hint?: string): Failure {
  return new Failure(kind, { error, message, hint });
}

export function usageFailure(message: string, hint?: string): Failure {
  return failure("usage", "usage", message, hint);
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof TypeError)) return failure("failed", "failed", messageOf(error));
  // Answers are typed but not parsed, so one of another shape fails where it is used.
  const hint = `Check that the site is an exchange. ${UPGRADE_HINT}`;
  return failure("failed", "bad_answer", `An answer was not understood (${error.message}).`, hint);
}

/** For `.catch`: turns the named API errors into null. */
export function nullOn(...codes: string[]): (error: unknown) => null {
  return (error) => {
    if (error instanceof Failure && codes.includes(error.problem.error)) return null;
    throw error;
  };
}
