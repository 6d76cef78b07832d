import { createHash } from "node:crypto";

export type Random = ReturnType<typeof seededRandom>;

/** The same seed gives the same draws. */
export function seededRandom(seed: string) {
  let draws = 0;
  const below = (bound: number) =>
    createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE() % bound;
  return {
    below,
    chance: (percent: number) => below(100) < percent,
    pick: <Item>(items: readonly Item[]) => items[below(Math.max(1, items.length))],
  };
}
