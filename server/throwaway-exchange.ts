import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Clock } from "@/lib/platform/clock";
import type { Environment } from "@/lib/platform/settings";
import { serveApi } from "./node-adapter";
import { type OpenExchange, openExchange } from "./open-exchange";

/** `folder` is for the caller's own scratch files, and goes when the exchange closes. */
export type ThrowawayExchange = OpenExchange & { site: string; folder: string };

/**
 * A new exchange that serves the API, without pages, on a free loopback port. It reads no settings but
 * those given, so it can never touch a real exchange's data or services.
 */
export async function startThrowawayExchange(
  settings: Environment = {},
  clock?: Clock,
): Promise<ThrowawayExchange> {
  const folder = mkdtempSync(join(tmpdir(), "throwaway-exchange-"));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  process.once("exit", removeFolder);

  const server = createServer();
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const exchange = await openExchange(
    {
      LOG_LEVEL: "error",
      ...settings,
      SITE_URL: site,
      DATA_DIR: join(folder, "data"),
    },
    { clock },
  );
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    serveApi(exchange.ctx, request, response).catch(() => response.destroy());
  });

  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await exchange.close();
    process.off("exit", removeFolder);
    removeFolder();
  };
  return { ctx: exchange.ctx, site, folder, close };
}
