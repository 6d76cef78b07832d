import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const STOP_SIGNALS = ["SIGTERM", "SIGINT"];
const PARENT_CHECK_MS = 100;

/** Runs a command to its end, passing on stop signals. Resolves to the exit code that a shell would report. */
export async function run(command, args, options = {}) {
  const child = spawn(command, args, { cwd: root, stdio: "inherit", ...options });
  let stoppedBy;
  const passOn = (signal) => child.kill((stoppedBy = signal));
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  try {
    const [code, signal] = await once(child, "exit");
    const endedBy = signal ?? stoppedBy;
    return endedBy ? 128 + constants.signals[endedBy] : code;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  }
}

/** An npm that is killed outright passes nothing on, and would leave this process holding its port and data. */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, PARENT_CHECK_MS).unref();
}
