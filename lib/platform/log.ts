import pino, { type DestinationStream, type Logger } from "pino";

export type Log = Logger;

// No word boundary: in the finished line a key may follow `\n` or `%20`.
const SECRETS = /(svc_agent_|whsec_|[sr]k_(?:live|test)_)[\w+/=-]+|(:\/\/[^\s:/@"]*:)[^\s/"]+(?=@)/g;

/** JSON lines. Keys and URL passwords are masked in the finished line, wherever they slipped in. */
export function createLog(level: string, destination?: DestinationStream): Log {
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
