import { stripVTControlCharacters } from "node:util";

const STEERING = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu;

/** Someone else's text as one line that cannot steer a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(STEERING, " ");
}

/** JSON that loses nothing, yet is safe to show: `JSON.stringify` alone leaves the 8-bit controls raw. */
export function printableJson(value: unknown): string {
  const escape = (unit: string): string =>
    unit === "\n" ? unit : `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, 2).replace(STEERING, (run) => run.replace(/[^]/g, escape));
}
