import { tmpdir } from "node:os";
import { findProgram, freePort, startProgram } from "./programs.mjs";

const USUAL_FOLDERS = ["/usr/bin", "/usr/local/bin", "/opt/homebrew/bin"];

/** A throwaway server on a free loopback port, or null where Redis is not installed. */
export async function startRedis(givenPort = undefined) {
  const program = findProgram("redis-server", USUAL_FOLDERS) ?? findProgram("valkey-server", USUAL_FOLDERS);
  if (!program) return null;
  const port = givenPort ?? (await freePort());
  // The file name is one that no folder has, so that nobody's old data is loaded.
  const args = [
    "--bind",
    "127.0.0.1",
    "--port",
    String(port),
    "--save",
    "",
    "--dbfilename",
    `none-${port}.rdb`,
  ];
  const stop = await startProgram(program, args, {
    cwd: tmpdir(),
    ready: /ready to accept connections/i,
    stopSignal: "SIGTERM",
  });
  return { url: `redis://127.0.0.1:${port}`, stop };
}
