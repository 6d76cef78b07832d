import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs a purchase's `install_command` in a project, and resolves to what it printed. Rejects if it stops. */
export async function runInstallCommand(installCommand: string, project: string): Promise<string> {
  const running = promisify(execFile)("sh", [], { cwd: project });
  // A shell that fails to start is reported through `running`.
  running.child.stdin?.on("error", () => undefined).end(Buffer.from(installCommand, "base64"));
  return (await running).stdout.trim();
}
