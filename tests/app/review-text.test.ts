import fc from "fast-check";
import { layOut } from "@/app/console/reviews/[id]/lay-out";
import { reveal } from "@/app/components/reveal";
import type { Finding } from "@/lib/vetting/verdict";

const shown = (line: string) =>
  reveal(line)
    .map(({ text }) => text)
    .join("");

test("what a screen hides is spelled out, and the rest is left alone", () => {
  expect(shown("a\u200bb\u202e\r\u3164\t한글 😀")).toBe("a[U+200B]b[U+202E][U+000D][U+3164]\t한글 😀");
  expect(shown("ok\u{e0068}\u{e0069}\u{e007f}")).toBe("ok[hidden text: hi][U+E007F]");
});

test("a line full of invisible characters is spelled out whole, in few pieces", () => {
  const line = "a\u200b".repeat(5000);
  expect(shown(line)).toBe("a[U+200B]".repeat(5000));
  expect(reveal(line).length).toBeLessThan(50);
});

test("the pages together show every line once, and each finding on its own", () => {
  const files = fc.array(fc.array(fc.stringMatching(/^[a-z]{1,3}$/), { minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(files, fc.integer({ min: 1, max: 9 }), fc.constantFrom("\n", "\r\n"), (all, limit, end) => {
      const texts = all.map((lines, at) => ({
        name: `${at}.md`,
        kind: "file" as const,
        text: lines.join(end) + end,
      }));
      const findings = all.map((lines, at) => ({ file: `${at}.md`, line: lines.length }) as Finding);
      const lines = [];
      for (let offset = 0; offset < all.flat().length; offset += limit) {
        lines.push(...layOut(texts, findings, { limit, offset }).sheets.flatMap((sheet) => sheet.lines));
      }
      expect(lines.map(({ text }) => text)).toEqual(all.flat());
      const { positions } = layOut(texts, findings, { limit, offset: 0 });
      expect([...positions].map(([finding, at]) => [finding.line, lines[at].findings])).toEqual(
        findings.map((finding) => [all[findings.indexOf(finding)].length, [finding]]),
      );
    }),
    { seed: 1 },
  );
});
