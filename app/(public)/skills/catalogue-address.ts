import { type SearchParams, withParams } from "@/app/search-params";
import { skillQuery, toSkillQuery } from "@/lib/api/wire/skill-query";
import type { SkillQuery } from "@/lib/catalogue/list-skills";
import type { FieldProblem } from "@/lib/platform/errors";
import { toUsd } from "@/lib/platform/money";
import { readFilters, readPaging } from "../read-query";

const NAMES = ["q", "agent", "category", "occupation", "price", "max_price", "security", "sort"] as const;

/** The catalogue's whole state but its page, under the API's names. */
export type Choices = Partial<Record<(typeof NAMES)[number], string>>;

export function readCatalogueAddress(params: SearchParams): {
  query: SkillQuery;
  choices: Choices;
  ignored: FieldProblem[];
} {
  const { filters, ignored } = readFilters(skillQuery, [...NAMES, "agent_type"], params);
  const paging = readPaging(params);
  const query = { ...toSkillQuery(filters, undefined), ...paging.page };
  const { q, agentType, category, occupation, price, maxPriceCents, security, sort } = query;
  const maxPrice = maxPriceCents === undefined ? undefined : String(toUsd(maxPriceCents));
  return {
    query,
    choices: { q, agent: agentType, category, occupation, price, max_price: maxPrice, security, sort },
    ignored: [...ignored, ...paging.ignored],
  };
}

export function catalogueHref(choices: Choices, page = 1): string {
  return withParams("/skills", { ...choices, page });
}
