import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { printable, printableJson } from "../printable";
import type { Host } from "./host";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;
const ERASE_LINE = "\r\u001b[K";
/** A terminal may report no width at all. */
const NARROWEST_COLUMNS = 40;
const QUIET_PROGRESS_MS = 5000;

export type Style = keyof typeof STYLES;
export type Part = string | { style: Style; text: string };
export type Line = string | Part[];

export function styled(style: Style, text: string): Part {
  return { style, text };
}

/**
 * The only writer to the terminal. It cleans every part before adding colour, so no text from a server or a
 * file can reach the screen as a control sequence. Results go to stdout, and all else to stderr.
 */
export class Terminal {
  private showsProgress = false;
  private progressAtMs = Date.now();

  constructor(
    private readonly host: Host,
    private readonly isJson: boolean,
  ) {}

  get canAsk(): boolean {
    const { streams, env } = this.host;
    return !this.isJson && !env.CI && streams.stdin.isTTY === true && streams.stderr.isTTY === true;
  }

  print(lines: Line[]): void {
    this.write("stdout", lines);
  }

  note(...lines: Line[]): void {
    this.write("stderr", lines);
  }

  printJson(value: unknown): void {
    this.eraseProgress();
    this.host.streams.stdout.write(`${printableJson(value)}\n`);
  }

  /** One line that rewrites itself; in a log, a line every few seconds. */
  progress(text: string): void {
    const { stderr } = this.host.streams;
    if (stderr.isTTY && this.host.env.TERM !== "dumb") {
      stderr.write(
        ERASE_LINE + printable(text).slice(0, Math.max(NARROWEST_COLUMNS, stderr.columns ?? 0) - 1),
      );
      this.showsProgress = true;
    } else if (Date.now() - this.progressAtMs >= QUIET_PROGRESS_MS) {
      this.progressAtMs = Date.now();
      this.note(text);
    }
  }

  /** False where nobody can be asked. */
  async confirm(question: string): Promise<boolean> {
    return this.canAsk && /^y(es)?$/i.test(await this.ask(`${question} [y/N]`));
  }

  /** Resolves to nothing if the person ends the input. */
  ask(question: string, { secret = false } = {}): Promise<string> {
    this.eraseProgress();
    const { stdin, stderr } = this.host.streams;
    const prompt = `${printable(question)} `;
    const output = secret ? new Writable({ write: (_chunk, _encoding, done): void => done() }) : stderr;
    const reader = createInterface({ input: stdin, output, terminal: secret });
    if (secret) stderr.write(prompt);
    return new Promise((resolve) => {
      reader.once("close", () => resolve(""));
      reader.question(prompt, (answer) => {
        resolve(answer.trim());
        reader.close();
        if (secret) stderr.write("\n");
      });
    });
  }

  private eraseProgress(): void {
    if (this.showsProgress) this.host.streams.stderr.write(ERASE_LINE);
    this.showsProgress = false;
  }

  private write(name: "stdout" | "stderr", lines: Line[]): void {
    this.eraseProgress();
    const { streams, env } = this.host;
    const inColour = streams[name].isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
    const render = (part: Part): string => {
      if (typeof part === "string") return printable(part);
      return inColour
        ? `\u001b[${STYLES[part.style]}m${printable(part.text)}\u001b[0m`
        : printable(part.text);
    };
    streams[name].write(lines.map((line) => `${[line].flat().map(render).join("").trimEnd()}\n`).join(""));
  }
}
