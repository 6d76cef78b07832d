import { createHash } from "node:crypto";

export type Random = {
  /** From 0 up to, but not including, `bound`. */
  below(bound: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  /** By Zipf's law: an item's chance falls with its place plus `flatness`. */
  pickEarly<Item>(items: readonly Item[], flatness: number): Item;
};

/** The same seed gives the same draws. */
export function seededRandom(seed: string): Random {
  let block = Buffer.from(seed);
  let used = block.length;
  const fraction = (): number => {
    if (used === block.length) [block, used] = [createHash("sha512").update(block).digest(), 0];
    used += 4;
    return block.readUInt32BE(used - 4) / 2 ** 32;
  };
  const at = <Item>(items: readonly Item[], place: number): Item => {
    const item = items[Math.floor(place)];
    if (item === undefined) throw new Error("there is nothing to pick from");
    return item;
  };
  return {
    below: (bound) => Math.floor(fraction() * bound),
    chance: (probability) => fraction() < probability,
    pick: (items) => at(items, fraction() * items.length),
    pickEarly: (items, flatness) => at(items, flatness * ((items.length / flatness + 1) ** fraction() - 1)),
  };
}
