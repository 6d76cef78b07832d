import {
  type CallToolResult,
  type ListToolsResult,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { MCP_OPTIONS, MCP_PATH, MCP_SERVER } from "@/lib/api/mcp/identity";
import { toolResult } from "@/lib/api/mcp/tool-result";

/** `url` is the site's address. Without a key the tools can still browse. */
export type McpTarget = {
  url: string;
  key?: string | null;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
};

type Refusal = { error: string; message: string; hint?: string };
type Reply = { result: unknown } | Refusal | { error: { code: number; message: string } };

/** Vetting a large skill with a model can take minutes. */
const TIMEOUT_MS = 300_000;

function isReply(body: unknown): boolean {
  return typeof body === "object" && body !== null && ("result" in body || "error" in body);
}

function unreachable(url: string, cause: string): Refusal {
  return {
    error: "unavailable",
    message: `No exchange answered at ${url}: ${cause}.`,
    hint: "Check SKILLX_URL or --url, and try again. Purchases and submissions are safe to repeat.",
  };
}

/** Passes one request to the exchange's own MCP server. No redirect is followed, so the key goes nowhere else. */
async function relay(
  target: McpTarget,
  message: object,
  signal: AbortSignal,
): Promise<{ result: unknown } | Refusal> {
  const { url, key, fetch: send = fetch } = target;
  let reply: Reply;
  try {
    const response = await send(url.replace(/\/+$/, "") + MCP_PATH, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { "x-agent-key": key }) },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }),
      redirect: "manual",
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    const body: unknown = await response.json().catch(() => null);
    if (!isReply(body)) return unreachable(url, `the answer, with status ${response.status}, is not MCP`);
    reply = body as Reply;
  } catch {
    return unreachable(url, "the connection failed or timed out");
  }
  if ("result" in reply || "message" in reply) return reply;
  throw new ProtocolError(reply.error.code, reply.error.message);
}

function createRelay(target: McpTarget): McpServer {
  const mcp = new McpServer(MCP_SERVER, { instructions: MCP_OPTIONS.instructions });
  mcp.server.registerCapabilities(MCP_OPTIONS.capabilities);
  mcp.server.setRequestHandler("tools/list", async ({ method }, { mcpReq }) => {
    const reply = await relay(target, { method }, mcpReq.signal);
    if ("result" in reply) return reply.result as ListToolsResult;
    throw new ProtocolError(
      ProtocolErrorCode.InternalError,
      `${reply.message} ${reply.hint ?? ""}`.trim(),
      reply,
    );
  });
  mcp.server.setRequestHandler("tools/call", async ({ method, params }, { mcpReq }) => {
    const message = { method, params: { name: params.name, arguments: params.arguments } };
    const reply = await relay(target, message, mcpReq.signal);
    return "result" in reply ? (reply.result as CallToolResult) : toolResult(reply, true);
  });
  return mcp;
}

/** Serves the exchange's tools on standard input and output, until the client closes the input. */
export async function runMcpOverStdio(target: McpTarget): Promise<void> {
  const ended = new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  const server = serveStdio(() => createRelay(target));
  await ended;
  await server.close();
}
