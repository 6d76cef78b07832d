import type { z } from "zod";
import { type Call, send } from "@/cli/send";

type Request<Answer> = Omit<Call, "url"> & {
  path: string;
  /** The fields to print and return; the answer must have them. */
  show: z.ZodType<Answer>;
};

export type Narrator = {
  /** Prints the next numbered heading. */
  step(title: string): void;
  say(text: string): void;
  /** Prints the request, sends it and prints the answer. */
  call<Answer>(request: Request<Answer>): Promise<Answer>;
};

const SHOWN_CHARACTERS = 72;
const SHOWN_SECRET_CHARACTERS = 14;

export function createNarrator(site: string, print: (line: string) => void): Narrator {
  let steps = 0;
  const say = (text: string): void => print(text.replace(/^(?=.)/gm, "   "));
  return {
    say,
    step: (title) => print(`\n${(steps += 1)}. ${title}`),
    async call<Answer>({ path, show, ...call }: Request<Answer>): Promise<Answer> {
      say(`\n> ${call.method} ${path}`);
      for (const [name, value] of Object.entries(call.headers ?? {})) {
        say(`> ${name}: ${value.slice(0, SHOWN_SECRET_CHARACTERS)}…`);
      }
      if (call.body !== undefined) say(format(call.body).replace(/^/gm, "> "));

      const { status, body } = await send({ ...call, url: site + path });
      const answer = show.safeParse(body);
      if (!answer.success)
        throw new Error(`${call.method} ${path} answered ${status}: ${JSON.stringify(body)}`);
      say(`${status} ${format(answer.data)}`.replace(/^/gm, "< "));
      return answer.data;
    },
  };
}

function format(value: unknown): string {
  const shorten = (_: string, each: unknown): unknown =>
    typeof each === "string" && each.length > SHOWN_CHARACTERS ? `${each.slice(0, SHOWN_CHARACTERS)}…` : each;
  return JSON.stringify(value, shorten, 2);
}
