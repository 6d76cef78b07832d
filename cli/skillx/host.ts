import type { Release } from "./release";

type Stream<Kind> = Kind & { isTTY?: boolean; columns?: number };

/** All that skillx takes from the process that runs it. */
export type Host = {
  streams: {
    stdin: Stream<NodeJS.ReadableStream>;
    stdout: Stream<NodeJS.WritableStream>;
    stderr: Stream<NodeJS.WritableStream>;
  };
  env: Record<string, string | undefined>;
  cwd: string;
  home: string;
  release: Release;
};

export type GlobalOptions = { url?: string; json?: boolean; maxWait: number };
