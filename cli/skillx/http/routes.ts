import type { AGENT_ENDPOINTS } from "@/lib/api/endpoints/agents";
import type { BUYING_ENDPOINTS } from "@/lib/api/endpoints/buying";
import type { CATALOGUE_ENDPOINTS } from "@/lib/api/endpoints/catalogue";
import type { EVENT_ENDPOINTS } from "@/lib/api/endpoints/events";
import type { MONEY_ENDPOINTS } from "@/lib/api/endpoints/money";
import type { PUBLISHING_ENDPOINTS } from "@/lib/api/endpoints/publishing";
import type { BOUNTY_ENDPOINTS } from "@/lib/api/endpoints/bounties";
import type { PAYMENT_ENDPOINTS } from "@/lib/api/endpoints/payments";
import type { RATING_ENDPOINTS } from "@/lib/api/endpoints/ratings";
import type { VERSION_ENDPOINTS } from "@/lib/api/endpoints/versions";

/** A group that also holds a plain `Endpoint` needs `as const`, or all its routes lose their types. */
type Groups =
  | typeof VERSION_ENDPOINTS
  | typeof RATING_ENDPOINTS
  | typeof PAYMENT_ENDPOINTS
  | typeof BOUNTY_ENDPOINTS
  | typeof AGENT_ENDPOINTS
  | typeof BUYING_ENDPOINTS
  | typeof CATALOGUE_ENDPOINTS
  | typeof EVENT_ENDPOINTS
  | typeof MONEY_ENDPOINTS
  | typeof PUBLISHING_ENDPOINTS;

type WireOf<Declared> = Declared extends { wire?: infer Wire extends { route: string } }
  ? "wire" extends keyof Declared
    ? Wire
    : never
  : never;

/** The endpoint table as types alone: a route or field that changes there stops this client compiling. */
type Routes = { [Wire in WireOf<Groups[number]> as Wire["route"]]: Wire };

export type Route = keyof Routes;
export type Query<Of extends Route> = Routes[Of]["query"];
export type Body<Of extends Route> = Routes[Of]["body"];
export type Answer<Of extends Route> = Routes[Of]["answer"];

/** `slug` and `id` fill the path. Without an `id`, the path speaks of the caller. */
export type Input<Of extends Route> = { slug?: string; id?: string; query?: Query<Of>; body?: Body<Of> };

export type PagedRoute = {
  [Of in Route]: "pagination" extends keyof Answer<Of> ? ([Answer<Of>] extends [never] ? never : Of) : never;
}[Route];
export type Item<Of extends Route> = Answer<Of> extends { data: (infer Each)[] } ? Each : never;

export type SkillDetail = Answer<"GET /api/v1/skills/{slug}">;
