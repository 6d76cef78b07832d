import { lookup as systemLookup, Resolver } from "node:dns/promises";
import { type IncomingHttpHeaders, type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { SECOND_MS } from "./clock";
import { type Context, defineService } from "./context";
import { isPublicAddress, problemWithUrl } from "./public-address";

export type OutboundRequest = {
  url: string;
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, from the name's lookup to the body's last byte. */
  timeoutMs: number;
  /** A longer body is a failure. Without a limit, the body is left unread. */
  maxBodyBytes?: number;
  /** Allows private addresses and plain http. */
  allowPrivate?: boolean;
};

export type OutboundResponse = { status: number; headers: IncomingHttpHeaders; body: Buffer };
export type ResolveName = (hostname: string) => Promise<string[]>;

/** Its message completes "The request …", and may be shown to whoever chose the URL. */
export class OutboundFailure extends Error {
  override readonly name = "OutboundFailure";
}

const DNS_OPTIONS = { timeout: 3 * SECOND_MS, tries: 2 };

const injected = defineService("outbound.resolver", (): { resolve?: ResolveName } => ({}));

/** Replaces DNS for this exchange. */
export function setResolver(ctx: Context, resolve: ResolveName): void {
  injected(ctx).resolve = resolve;
}

/** The system's lookup has a few threads for the whole process, which one stalling name server would hold. */
async function resolveByDns(hostname: string): Promise<string[]> {
  const resolver = new Resolver(DNS_OPTIONS);
  const answers = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}

/** Private names are often in the hosts file, which only the system's lookup reads. */
async function resolveBySystem(hostname: string): Promise<string[]> {
  return (await systemLookup(hostname, { all: true })).map(({ address }) => address);
}

/** The socket connects to exactly the addresses checked here, so a name cannot change its answer in between. */
function guardedLookup(ctx: Context, allowPrivate: boolean): LookupFunction {
  const resolve = injected(ctx).resolve ?? (allowPrivate ? resolveBySystem : resolveByDns);
  return (hostname, options, done) => {
    resolve(hostname).then(
      (addresses) => {
        const [first] = addresses;
        if (first === undefined) done(new OutboundFailure("found no address for the host name"), []);
        else if (!allowPrivate && !addresses.every(isPublicAddress)) {
          done(new OutboundFailure("was refused: the host name resolves to a private address"), []);
        } else if (options.all)
          done(
            null,
            addresses.map((address) => ({ address, family: isIP(address) })),
          );
        else done(null, first, isIP(first));
      },
      (error: unknown) => done(error as Error, []),
    );
  };
}

function send(ctx: Context, request: OutboundRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const url = new URL(request.url);
  const options = {
    method: request.method ?? "GET",
    headers: { "user-agent": `SkillsExchange (+${ctx.settings.SITE_URL})`, ...request.headers },
    lookup: guardedLookup(ctx, request.allowPrivate ?? false),
    // A pooled socket would skip the lookup.
    agent: false,
    signal,
  };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options, resolve)
      .on("error", reject)
      // After an unasked-for 101 there is neither a response nor an error.
      .on("close", () => reject(new OutboundFailure("was closed without an answer")))
      .end(request.body);
  });
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new OutboundFailure(`got an answer of more than ${maxBytes} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function asFailure(cause: unknown): OutboundFailure {
  if (cause instanceof OutboundFailure) return cause;
  const code = (cause as NodeJS.ErrnoException | undefined)?.code ?? "unknown error";
  return new OutboundFailure(`failed (${code})`, { cause });
}

/**
 * Calls a URL that someone else chose. It follows no redirect: to follow one, call again with its location.
 * Any status is an answer. It rejects with an `OutboundFailure`, or with the reason of `ctx.signal`.
 */
export async function guardedRequest(ctx: Context, request: OutboundRequest): Promise<OutboundResponse> {
  const problem = problemWithUrl(request.url, request.allowPrivate ?? false);
  if (problem) throw new OutboundFailure(`was refused: the URL ${problem}`);
  ctx.signal?.throwIfAborted();

  const cutOff = new AbortController();
  const abort = (): void => cutOff.abort();
  const timer = setTimeout(abort, request.timeoutMs);
  ctx.signal?.addEventListener("abort", abort);
  try {
    const response = await send(ctx, request, cutOff.signal);
    const { maxBodyBytes } = request;
    const body = maxBodyBytes === undefined ? Buffer.alloc(0) : await readBody(response, maxBodyBytes);
    response.destroy();
    cutOff.signal.throwIfAborted();
    return { status: response.statusCode ?? 0, headers: response.headers, body };
  } catch (error) {
    ctx.signal?.throwIfAborted();
    if (!cutOff.signal.aborted) throw asFailure(error);
    throw new OutboundFailure(`timed out after ${request.timeoutMs / SECOND_MS} s`);
  } finally {
    clearTimeout(timer);
    ctx.signal?.removeEventListener("abort", abort);
  }
}
