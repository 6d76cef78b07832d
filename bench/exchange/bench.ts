import type { Market } from "./market";
import type { Server } from "./servers";

export const SIZES = { peer: 1000, tenth: 10_000, full: 100_000 } as const;
/** For throughput. It is more than the pool's ten connections, so that some requests always wait. */
export const CLIENTS = 16;

/** What a comparison is given. The servers that it starts are stopped when it ends. */
export type Bench = {
  folder: string;
  market(skills: number): Promise<Market>;
  serve(starting: Promise<Server>): Promise<Server>;
  /** A seeded exchange with a newly started server of its own. */
  exchange(skills: number): Promise<Market & Server>;
};
