/**
 * The work that one skill may still cause, in steps of about one pattern tried. Hostile text can be dense
 * with near-matches; when the budget runs out the scan stops and a person takes over.
 */
export type Budget = { steps: number };

const FREE_STEPS = 150_000;
const CHARACTERS_PER_STEP = 4;

/** What the costlier operations take from the budget. */
export const STEPS = { sighting: 2, reading: 200, decoding: 20, fact: 15 } as const;

export function budgetFor(characters: number): Budget {
  return { steps: FREE_STEPS + characters / CHARACTERS_PER_STEP };
}

/** False once the budget is used up. */
export function spend(budget: Budget, steps: number): boolean {
  return (budget.steps -= steps) >= 0;
}
