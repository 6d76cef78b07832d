import { connect, createServer, type Socket } from "node:net";
import { listenOnLoopback } from "./loopback";

export type LinkState = "working" | "cut" | "hanging";

/** A relay in front of a test's server, so that the test can have an outage without touching the server. */
export async function startFaultyLink(targetUrl: string) {
  const target = new URL(targetUrl);
  const sockets = new Set<Socket>();
  let state: LinkState = "working";

  function relay(from: Socket, to: Socket) {
    sockets.add(from);
    from.on("data", (chunk) => state === "working" && to.write(chunk));
    from.on("error", () => from.destroy());
    from.on("close", () => sockets.delete(from) && to.destroy());
  }

  const server = createServer((client) => {
    if (state === "cut") return void client.destroy();
    const upstream = connect(Number(target.port), target.hostname);
    relay(client, upstream);
    relay(upstream, client);
  });
  const url = new URL(targetUrl);
  url.host = `127.0.0.1:${await listenOnLoopback(server)}`;

  function set(next: LinkState) {
    state = next;
    if (next === "cut") for (const socket of sockets) socket.destroy();
  }
  return {
    url: url.href.replace(/\/$/, ""),
    set,
    close() {
      set("cut");
      server.close();
    },
  };
}
