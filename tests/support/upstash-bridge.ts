import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Redis } from "ioredis";
import { listenOnLoopback } from "./loopback";

type Command = [string, ...(string | number)[]];

const TOKEN = "bridge-token";

/** Upstash's REST protocol in front of a real Redis, for the real Upstash client to talk to. */
export async function startUpstashBridge(redisUrl: string) {
  const redis = new Redis(redisUrl);

  async function execute([name, ...args]: Command) {
    // Only Upstash knows this flag.
    const plain = args.map((arg) => String(arg).replace("#!lua flags=allow-key-locking", ""));
    return redis.call(name, ...plain).then(
      (result) => ({ result }),
      (error: Error) => ({ error: error.message }),
    );
  }

  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => null);
    if (!body) return void response.destroy();
    if (request.headers.authorization !== `Bearer ${TOKEN}`) {
      return void response.writeHead(401).end(JSON.stringify({ error: "Unauthorized" }));
    }
    const answer =
      request.url === "/pipeline"
        ? await Promise.all((body as Command[]).map(execute))
        : await execute(body as Command);
    response.writeHead("error" in answer ? 400 : 200).end(JSON.stringify(answer));
  });

  return {
    url: `http://127.0.0.1:${await listenOnLoopback(server)}`,
    token: TOKEN,
    async close() {
      server.close().closeAllConnections();
      await redis.quit();
    },
  };
}
