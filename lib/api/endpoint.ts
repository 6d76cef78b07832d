import type { z } from "zod";
import type { Agent } from "@/lib/agents/agent";
import type { Context } from "@/lib/platform/context";
import type { ErrorCode } from "@/lib/platform/errors";
import type { Reply } from "./respond";

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

/**
 * `none` and `optional` both accept a key, which then has its own rate bucket and must be valid; under
 * `optional` it can change the answer. `ignored` reads no key at all.
 */
export type Auth = "ignored" | "none" | "optional" | "key" | "operator" | "cron";

type ParamNames<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

/** What a handler is given: the caller, and input that has passed the endpoint's schemas. */
export type Call<Path extends string = string, Who extends Auth = Auth, Query = unknown, Body = unknown> = {
  ctx: Context;
  request: Request;
  agent: Who extends "key" ? Agent : Agent | null;
  params: Record<ParamNames<Path>, string>;
  query: Query;
  body: Body;
};

type Description = {
  /** Unique; it names the operation in the manifest and in generated documents. */
  name: string;
  method: Method;
  summary: string;
  /** Refusals particular to this endpoint, beyond those of its authentication and input. */
  errors?: ErrorCode[];
  /** The media types, parted by commas, of an answer that is not JSON. Such a handler returns its own Reply or Response. */
  produces?: string;
  /** It honours the Idempotency-Key header. */
  idempotent?: boolean;
  allowBanned?: boolean;
  /** Statuses other than 200 that its handler answers with a Response of its own, rather than by a refusal. */
  otherAnswers?: { status: number; meaning: string; response?: z.ZodType }[];
  /** It carries calls to other endpoints, whose outcomes decide whether the agent was active. */
  relays?: boolean;
};

export type Endpoint = Description & {
  /** From the site's root, with `{name}` for each parameter. */
  path: string;
  auth: Auth;
  query?: z.ZodType;
  /** Without it the body is left unread, for the handler. */
  body?: z.ZodType;
  response?: z.ZodType;
  handle(call: Call): unknown;
};

/** `wire` exists only for the type checker: a client that imports types alone reads the shapes from it. */
type TypedEndpoint<Route, Query, Body, Answer> = Endpoint & {
  wire?: { route: Route; query: z.input<Query>; body: z.input<Body>; answer: z.output<Answer> };
};

export function parameterNamesOf({ path }: Endpoint): string[] {
  return path.match(/(?<=\{)[^}]+/g) ?? [];
}

/** Declares an endpoint, typing its handler from its path, authentication and schemas. */
export function defineEndpoint<
  Verb extends Method,
  Path extends string,
  Who extends Auth,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
  Answer extends z.ZodType = z.ZodNever,
>(
  endpoint: Description & {
    method: Verb;
    path: Path;
    auth: Who;
    query?: Query;
    body?: Body;
    response?: Answer;
    handle(
      call: Call<Path, Who, z.output<Query>, z.output<Body>>,
    ): Promise<z.output<Answer> | Reply | Response> | z.output<Answer> | Response;
  },
): TypedEndpoint<`${Verb} ${Path}`, Query, Body, Answer> {
  return endpoint;
}
