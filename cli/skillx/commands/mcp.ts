import { runMcpOverStdio } from "../../mcp";
import { transmit } from "../http/transport";
import type { Session } from "../session";

/** Node 20's own fetch would ignore the proxy settings. */
async function fetchThroughProxy(
  url: string,
  { method = "GET", headers, body, signal }: RequestInit,
): Promise<Response> {
  const { status, bytes } = await transmit({
    method,
    url: new URL(url),
    headers: Object.fromEntries(new Headers(headers)),
    body: typeof body === "string" ? body : undefined,
    signal: signal ?? undefined,
  });
  return new Response(bytes.length > 0 ? bytes.toString() : null, { status });
}

export async function mcp({ api }: Session): Promise<null> {
  await runMcpOverStdio({ url: api.site, key: api.key, fetch: fetchThroughProxy });
  return null;
}
