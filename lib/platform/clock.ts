export type Clock = { now(): Date };

export const systemClock: Clock = { now: (): Date => new Date() };

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function addMs(time: Date, ms: number): Date {
  return new Date(time.getTime() + ms);
}

/** YYYY-MM-DD in UTC. */
export function utcDay(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function startOfDay(time: Date): Date {
  return new Date(utcDay(time));
}

/** Monday 00:00 UTC. */
export function startOfWeek(time: Date): Date {
  const daysSinceMonday = (time.getUTCDay() + 6) % 7;
  return addMs(startOfDay(time), -daysSinceMonday * DAY_MS);
}

export function startOfMonth(time: Date, monthsOn = 0): Date {
  return new Date(Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + monthsOn, 1));
}
