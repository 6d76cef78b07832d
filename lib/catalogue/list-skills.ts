import { LRUCache } from "lru-cache";
import { type Context, defineService } from "@/lib/platform/context";
import type { Page, PageRequest } from "@/lib/platform/page";
import { snapshot } from "@/lib/platform/transaction";
import { countMatches, type Matches, sizeOf } from "./count-matches";
import type { SkillFilters } from "./filters";
import { readPage, type Sort } from "./read-page";
import type { SkillSummary } from "./summary";

/** Without a `sort`, a search is ordered by relevance and then by installs, and any other list by installs. */
export type SkillQuery = SkillFilters & PageRequest & { sort?: Sort };

const REMEMBERED_CHARACTERS = 8_000_000;

const rememberedMatches = defineService(
  "catalogue matches",
  () =>
    new LRUCache<string, Matches>({
      maxSize: REMEMBERED_CHARACTERS,
      sizeCalculation: ({ tiers }, key): number => key.length + JSON.stringify(tiers).length,
    }),
);

/**
 * Listed skills, with their exact total. Counts are remembered, but every page is read afresh together with
 * the catalogue's revision, so a change on any instance shows in the very next list.
 */
export async function listSkills(ctx: Context, query: SkillQuery): Promise<Page<SkillSummary>> {
  const { limit, offset, sort, ...filters } = query;
  const request = { filters, sort: sort ?? "popular", page: { limit, offset } };
  const byRelevance = sort === undefined;
  const key = JSON.stringify([filters, byRelevance]);
  // Purchases leave the revision alone, and a transaction's own revision may never be committed.
  const memory = filters.notInstalledBy || ctx.inTransaction ? null : rememberedMatches(ctx);

  // The second try counts anew. Only a catalogue that changes again meanwhile needs a snapshot.
  for (let tries = 0; memory && tries < 2; tries += 1) {
    const matches = memory.get(key) ?? (await countMatches(ctx, filters, byRelevance));
    const { revision, items } = await readPage(ctx, request, matches);
    if (revision === matches.revision) {
      memory.set(key, matches);
      return { items, total: sizeOf(matches.tiers) };
    }
    memory.clear();
  }

  return snapshot(ctx, async (view) => {
    const matches = await countMatches(view, filters, byRelevance);
    const { items } = await readPage(view, request, matches);
    memory?.set(key, matches);
    return { items, total: sizeOf(matches.tiers) };
  });
}
