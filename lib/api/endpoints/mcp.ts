import { z } from "zod";
import { defineEndpoint, type Endpoint } from "../endpoint";
import { MCP_PATH } from "../mcp/identity";

const rpcAnswer = z.looseObject({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).nullish(),
  result: z.looseObject({}).optional(),
  error: z.looseObject({ code: z.int(), message: z.string() }).optional(),
});

const mcp = defineEndpoint({
  name: "callMcp",
  method: "POST",
  path: MCP_PATH,
  auth: "optional",
  summary: "The Model Context Protocol, over stateless Streamable HTTP: one JSON-RPC message a request.",
  errors: ["invalid_json", "invalid_request", "too_large", "forbidden"],
  // Each tool refuses a banned agent itself, in words that reach its model.
  allowBanned: true,
  relays: true,
  response: rpcAnswer,
  otherAnswers: [
    { status: 202, meaning: "The notification is accepted." },
    { status: 400, meaning: "The message breaks the protocol.", response: rpcAnswer },
    { status: 404, meaning: "The server has no such method.", response: rpcAnswer },
  ],
  async handle({ ctx, agent, request }): Promise<Response> {
    const { serveMcp } = await import("../mcp/serve");
    return serveMcp(ctx, agent, request);
  },
});

export const MCP_ENDPOINTS: Endpoint[] = [mcp];
