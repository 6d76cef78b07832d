import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

const START_TIMEOUT_MS = 60_000;

export function findProgram(name, usualFolders = []) {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...usualFolders];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a server and waits for it to say that it is ready. Resolves to the function that stops it. */
export async function startProgram(command, args, { ready, stopSignal, ...options }) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const exited = new Promise((resolve) => child.once("close", resolve));
  const timer = setTimeout(() => child.kill("SIGKILL"), START_TIMEOUT_MS);
  await new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      if (ready.test(output)) return;
      output += chunk;
      if (ready.test(output)) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.once("error", reject);
    exited.then(() => reject(new Error(`${command} did not start:\n${output}`)));
  }).finally(() => clearTimeout(timer));

  return async () => {
    child.kill(stopSignal);
    await exited;
  };
}
