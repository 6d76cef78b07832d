import { asFailure, EXIT } from "./failure";
import { problemLines } from "./format";
import type { GlobalOptions, Host } from "./host";
import type { Report } from "./report";
import { openSession, type Session } from "./session";
import { Terminal } from "./terminal";

/** Shows a command's report or its failure, and resolves to the exit code. */
export async function runCommand(
  host: Host,
  options: GlobalOptions,
  run: (session: Session) => Promise<Report | null> | Report,
): Promise<number> {
  const terminal = new Terminal(host, options.json === true);
  try {
    const report = await run(openSession(host, terminal, options));
    if (report === null) return EXIT.ok;
    if (options.json) terminal.printJson(report.data);
    else terminal.print(report.lines);
    return EXIT[report.failed ?? "ok"];
  } catch (error) {
    const { kind, problem } = asFailure(error);
    if (options.json) terminal.printJson(problem);
    else terminal.note(...problemLines("error", problem));
    return EXIT[kind];
  }
}
