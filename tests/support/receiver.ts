import { createServer, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "./loopback";

const open: (() => void)[] = [];

/** A webhook receiver on loopback. Replace `answer` to make it fail, or hang. */
export async function startReceiver(answer = (response: ServerResponse): unknown => response.end()) {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    receiver.requests.push({ body, headers: request.headers as Record<string, string> });
    receiver.answer(response);
  });
  const port = await listenOnLoopback(server);
  const receiver = {
    port,
    url: `http://127.0.0.1:${port}/events`,
    answer,
    connections: 0,
    requests: [] as { body: string; headers: Record<string, string> }[],
  };
  server.on("connection", () => (receiver.connections += 1));
  open.push(() => server.close().closeAllConnections());
  return receiver;
}

export function stopReceivers() {
  for (const stop of open.splice(0)) stop();
}
