import type { CallToolResult } from "@modelcontextprotocol/server";

/** The same JSON as text and as structure, since a client may show its model either one. */
export function toolResult(body: Record<string, unknown>, isError: boolean): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(body) }], structuredContent: body, isError };
}
