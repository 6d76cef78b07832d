import { randomUUID } from "node:crypto";
import type { Context } from "@/lib/platform/context";
import { isRefusal, type Refusal } from "@/lib/platform/errors";
import { isDiscoveryPath } from "@/lib/platform/links";
import { observeRequest } from "@/lib/platform/metrics";
import { ENDPOINTS } from "./endpoints";
import { ANONYMOUS, type Caller, identifyCaller } from "./request/authenticate";
import { CORS_HEADERS, isOpenToBrowsers, preflightResponse } from "./request/cors";
import { countCall, isRateLimited, limitAsPage, rateHeaders, rateLimited } from "./request/limit-rate";
import { requireCapacity, whileInFlight } from "./request/shed-load";
import { type Answer, asRefusal, errorReply, type HeaderValues, toResponse, withHeaders } from "./respond";
import { createRouter, type Route } from "./router";
import { runEndpoint } from "./run-endpoint";

const findRoute = createRouter(ENDPOINTS);

/** One request on its way through the steps. `headers` go on its answer, whatever that turns out to be. */
type Exchange = {
  ctx: Context;
  request: Request;
  url: URL;
  route: Route | Refusal;
  headers: HeaderValues;
  caller: Caller;
};

/** Identifies the caller and counts the request against its key, or else its address. */
async function admit(exchange: Exchange): Promise<void> {
  const { ctx, request, url, route, headers } = exchange;
  if (isDiscoveryPath(url.pathname)) return limitAsPage(ctx, request);
  if (!isRateLimited(url.pathname)) return;
  const readsKey = isRefusal(route) || route.endpoint.auth !== "ignored";
  const identify = async (): Promise<Caller> => {
    requireCapacity(ctx);
    return readsKey ? identifyCaller(ctx, request.headers) : ANONYMOUS;
  };
  const [identified] = await Promise.allSettled([identify()]);
  if (identified.status === "fulfilled") exchange.caller = identified.value;

  const allowance = await countCall(ctx, request, exchange.caller.agent);
  Object.assign(headers, rateHeaders(allowance));
  if (identified.status === "rejected") throw identified.reason;
  if (!allowance.allowed) throw rateLimited(ctx, allowance, exchange.caller.agent !== null);
}

async function serve(exchange: Exchange): Promise<Answer> {
  await admit(exchange);
  const { ctx, request, url, route, caller } = exchange;
  if (request.method === "OPTIONS" && isOpenToBrowsers(url.pathname)) return preflightResponse();
  if (isRefusal(route)) throw route;
  return runEndpoint(ctx, request, route, caller);
}

/** By the route's pattern, not the URL: a path or query may hold a key or a signed link. */
function record({ ctx, request, route, caller }: Exchange, status: number, durationMs: number): void {
  const labels = {
    method: request.method,
    route: isRefusal(route) ? "unknown" : route.endpoint.path,
    status,
  };
  observeRequest(ctx, labels, durationMs);
  ctx.log.info({ ...labels, agent_id: caller.agent?.id, duration_ms: Math.round(durationMs) }, "request");
}

/** The one way in for every API request: limit, authenticate, parse, run one operation, answer. */
export async function answerApiRequest(request: Request, shared: Context): Promise<Answer> {
  const startedAt = performance.now();
  const requestId = randomUUID();
  const ctx = { ...shared, log: shared.log.child({ request_id: requestId }) };
  const url = new URL(request.url);
  const route = findRoute(request.method, url.pathname);
  const headers = {
    "x-request-id": requestId,
    "x-content-type-options": "nosniff",
    "cache-control": "private, no-store",
  };
  if (isOpenToBrowsers(url.pathname)) Object.assign(headers, CORS_HEADERS);

  const exchange: Exchange = { ctx, request, url, route, headers, caller: ANONYMOUS };
  const answer = await whileInFlight(ctx, () => serve(exchange)).catch((error: unknown) =>
    errorReply(asRefusal(error, ctx.log), requestId),
  );
  record(exchange, answer.status, performance.now() - startedAt);
  return withHeaders(answer, headers);
}

export async function handleApiRequest(request: Request, shared: Context): Promise<Response> {
  return toResponse(await answerApiRequest(request, shared));
}
