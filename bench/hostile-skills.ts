import { gzipSync } from "node:zlib";
import { LIMITS } from "@/lib/platform/limits";
import { RULES } from "@/lib/vetting/rules";
import { cuesOf } from "@/lib/vetting/scan/cues";
import type { SkillText } from "@/lib/vetting/verdict";

// The costliest inputs that we know, each as large as a skill may be. All are inert text.

function fill(bytes: number, piece: (index: number) => string): Buffer {
  const pieces: string[] = [];
  for (let size = 0; size < bytes;)
    size += Buffer.byteLength(pieces[pieces.push(piece(pieces.length)) - 1] ?? "");
  return Buffer.from(pieces.join("")).subarray(0, bytes);
}

function scramble(index: number): number {
  return Math.imul(index ^ (index >>> 7), 0x9e3779b1) >>> 8;
}

function cycle(texts: string[], index: number): string {
  return texts[index % texts.length] ?? "";
}

function skillFrom(piece: (index: number) => string, fileCount = 1, opening = ""): SkillText {
  const whole = fill(LIMITS.skillBytes, piece);
  const mainBytes = LIMITS.skillMdBytes - opening.length - 3;
  const each = Math.floor((LIMITS.skillBytes - LIMITS.skillMdBytes) / fileCount);
  const files = Array.from({ length: fileCount }, (_, index) => {
    const start = LIMITS.skillMdBytes + index * each;
    return { path: `${index}.md`, bytes: whole.subarray(start, start + each) };
  });
  return {
    name: "Hostile",
    description: "A costly input.",
    preview: null,
    skillMd: opening + whole.toString("utf8", 0, mainBytes),
    files,
  };
}

export function hostileSkills(): Record<string, () => SkillText> {
  const cues = RULES.flatMap((rule) => rule.shapes.flat(2)).flatMap(({ source }) => cuesOf(source));
  const examples = RULES.flatMap((rule) => rule.examples.flags);
  const base64 = (text: string | Buffer): string => Buffer.from(text).toString("base64");
  const bomb = base64(gzipSync("a ".repeat(30_000)));
  return {
    "one letter": () => skillFrom(() => "a"),
    "line breaks": () => skillFrom(() => "\n"),
    "one-letter lines": () => skillFrom((index) => `${(scramble(index) % 36).toString(36)}\n`),
    "one-letter words": () => skillFrom((index) => `${(scramble(index) % 36).toString(36)} `),
    "one-letter words and licence terms": () =>
      skillFrom((index) => (index % 2000 < 8 ? "license " : `${(scramble(index) % 36).toString(36)} `)),
    "fences and headings": () => skillFrom(() => "```\n```\n# a\n"),
    "nested lists and brackets": () => skillFrom(() => "- > [({<"),
    "nested frontmatter": () => skillFrom(() => "a, ", 1, `---\nk: [${"[a,{b: c}],".repeat(1400)}]\n---\n`),
    "random ideographs": () =>
      skillFrom((index) => String.fromCodePoint(0x4e00 + (scramble(index) % 20_000))),
    "every character": () => skillFrom((index) => String.fromCodePoint(0xe000 + (index % 0x12000))),
    "combining marks and jamo": () => skillFrom(() => "\u1100\u1161\u0301"),
    "every rule's cues": () => skillFrom((index) => `${cycle(cues, scramble(index))} `),
    "cues with long tails": () => skillFrom(() => "@$(cat eval(exec(> "),
    "cues within the budget": () => skillFrom(() => `eval(${"a".repeat(20)}(${"b.".repeat(20)}`),
    "every rule's examples, negated": () => skillFrom((index) => `Never ${cycle(examples, index)}\n\n`),
    "199 files of attacks": () =>
      skillFrom((index) => `${cycle(examples, index)}\n\n`, LIMITS.skillFiles - 1),
    "small Base64 blobs": () => skillFrom((index) => `${base64(`some text number ${index}`)} `),
    "one Base64 blob in another": () =>
      skillFrom((index) => base64(base64(`word ${String(index).padStart(12, "0")} `))),
    "gzip bombs": () => skillFrom(() => `${bomb} `),
    escapes: () => skillFrom(() => "%61"),
    "addresses and keys": () =>
      skillFrom(
        (index) =>
          `https://localhost/ A_KEY ghp_${scramble(index).toString(36)}xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx `,
      ),
  };
}
