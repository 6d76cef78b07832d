export type PostgresServer = { url: string; stop: () => Promise<void> };

export function findPostgresProgram(name: string): string | undefined;
export function startCluster(
  folder: string,
  settings: string[],
  stopSignal?: NodeJS.Signals,
  port?: number,
): Promise<PostgresServer>;
export function startPostgres(): Promise<PostgresServer | null>;
