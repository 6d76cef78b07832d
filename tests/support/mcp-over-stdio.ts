// The stdio server as a program of its own, for an MCP client to start: mcp-over-stdio.ts <url> [key]
import { runMcpOverStdio } from "@/cli/mcp";

await runMcpOverStdio({ url: process.argv[2], key: process.argv[3] });
