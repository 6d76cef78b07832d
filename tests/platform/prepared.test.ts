import { connect, createServer } from "node:net";
import { connectPostgres } from "@/lib/platform/database/postgres";
import { prepared } from "@/lib/platform/database/prepared";
import { createLog } from "@/lib/platform/log";
import { POSTGRES_URL } from "../support/empty-database";
import { describeOnPostgres } from "../support/exchange";
import { listenOnLoopback } from "../support/loopback";

/** How the server's message with its process id begins. */
const KEY_DATA = Buffer.from("K\0\0\0\x0c");

async function statementsKeptAfterUse(url: string) {
  const database = connectPostgres(url, 1, createLog("silent"));
  try {
    for (const number of [1, 2, 3]) {
      expect(await database.client.$queryRaw(prepared`SELECT ${number}::int AS marked`)).toEqual([
        { marked: number },
      ]);
      await database.client.$queryRaw`SELECT ${number}::int AS plain`;
    }
    return (await database.pool.query("SELECT statement FROM pg_prepared_statements")).rows;
  } finally {
    await database.close();
  }
}

describeOnPostgres("prepared statements", () => {
  test("a direct connection keeps those that are marked, once", async () => {
    expect(await statementsKeptAfterUse(POSTGRES_URL)).toEqual([
      { statement: expect.stringContaining("marked") },
    ]);
  });

  test("none is kept behind a relay that greets with its own process id, as a pooler does", async () => {
    const url = new URL(POSTGRES_URL);
    const { port, hostname } = url;
    const relay = createServer((client) => {
      const server = client.pipe(connect(Number(port), hostname));
      server.on("data", (chunk: Buffer) => {
        const at = chunk.indexOf(KEY_DATA);
        if (at >= 0) chunk.writeInt32BE(-7, at + KEY_DATA.length);
        client.write(chunk);
      });
    });
    url.host = `127.0.0.1:${await listenOnLoopback(relay)}`;
    expect(await statementsKeptAfterUse(url.href).finally(() => relay.close())).toEqual([]);
  });
});
