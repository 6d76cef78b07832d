import pino, { type DestinationStream, type Logger } from "pino";

export type Log = Logger;

// No word boundary: in the finished line a key may follow `\n` or `%20`.
const SECRETS = /(svc_agent_|whsec_|[sr]k_(?:live|test)_)[\w+/=-]+|(:\/\/[^\s:/@"]*:)[^\s/"]+(?=@)/g;

/** Pino's own writer would retry without end at exit, once the reader of a pipe has gone. */
function standardOutput(): DestinationStream {
  // Nor may a log that cannot be written end the process.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => undefined);
  return process.stdout;
}

/** JSON lines. Keys and URL passwords are masked in the finished line, wherever they slipped in. */
export function createLog(level: string, destination = standardOutput()): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label: string): object => ({ level: label }) },
      hooks: { streamWrite: (line: string): string => line.replace(SECRETS, "$1$2[hidden]") },
    },
    destination,
  );
}
