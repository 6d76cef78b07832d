import { readFileSync } from "node:fs";
import fc from "fast-check";
import { assessSkill } from "@/lib/vetting/assess";
import { containment, shingleSkill } from "@/lib/vetting/shingles";
import { applyOverlaps } from "@/lib/vetting/similarity";
import { sortedSet } from "@/lib/vetting/text/sorted-set";
import { THRESHOLDS } from "@/lib/vetting/verdict";
import { DISGUISES, ORIGINALS, unrelated } from "./support/copies";
import { HONEST_BODY, skillOf, starterSkills } from "./support/skills";

const shingle = (skillMd: string, files: Record<string, string> = {}) =>
  shingleSkill({ skillMd, files: skillOf("", files).files });

describe.each(Object.entries(ORIGINALS))("a skill in %s", (_, text) => {
  test.each(Object.entries(DISGUISES))("is recognised when %s", (_, disguise) => {
    expect(containment(shingle(disguise(text)), shingle(text))).toBeGreaterThanOrEqual(THRESHOLDS.similarity);
  });

  test("cannot hide between two licences", () => {
    const licence = readFileSync("LICENSE", "utf8");
    expect(containment(shingle(text), shingle(`${licence}\n${text}\n${licence}`))).toBe(1);
  });

  test("cannot hide in a file named LICENSE", () => {
    expect(containment(shingle(text), shingle("See the licence.", { LICENSE: text }))).toBe(1);
  });
});

test.each(["LICENSE", "node_modules/typescript/LICENSE.txt"])(
  "sharing the text of %s makes no copy",
  (path) => {
    const licence = readFileSync(path, "utf8");
    const layouts = [
      (text: string) => shingle(text, { "LICENSE.txt": licence }),
      (text: string) => shingle(text, { "terms.md": licence }),
      (text: string) => shingle(`${text}\n\n${licence}`),
    ];
    for (const layOut of layouts)
      expect(containment(layOut(HONEST_BODY), layOut(unrelated(400, 1)))).toBeLessThan(0.2);
  },
);

test("different skills share next to nothing", () => {
  const all = starterSkills().map((text) => shingle(text));
  for (const a of all) for (const b of all) if (a !== b) expect(containment(a, b)).toBeLessThan(0.05);
});

test("texts that share sixteen words in a row share a fingerprint", () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(3000), (seed, padding) => {
      const shared = unrelated(200, seed).split(" ").slice(0, 16).join(" ");
      const { fingerprints } = shingle(`${unrelated(padding, seed + 1)} ${shared}`);
      expect(
        shingle(`${shared} ${unrelated(padding, seed + 2)}`).probes.some((probe) =>
          fingerprints.includes(probe),
        ),
      ).toBe(true);
    }),
    { seed: 1 },
  );
});

test("sortedSet agrees with a plain sort", () => {
  fc.assert(
    fc.property(fc.int32Array({ maxLength: 900, size: "max" }), (values) => {
      expect([...sortedSet(values, values)]).toEqual([...new Set(values)].sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [false, 0.45, 0, "rejected", "similarity/duplicate"],
  [false, 0.44, 0.45, "pending_review", "similarity/contains-other"],
  [false, 0.44, 0.44, "published", undefined],
  [true, 0.9, 0, "rejected", "similarity/own-duplicate"],
  [true, 0.89, 1, "published", undefined],
])(
  "same author %s, shares %s and %s: %s",
  async (sameAuthor, shareOfSubmission, shareOfOther, status, rule) => {
    const verdict = applyOverlaps(await assessSkill(skillOf(HONEST_BODY), null), [
      { slug: "first", sameAuthor, shareOfSubmission, shareOfOther },
    ]);
    expect([verdict.status, verdict.findings[0]?.rule, verdict.offence]).toEqual([status, rule, null]);
    expect(verdict.reason?.includes('"first"')).toBe(rule && true);
  },
);

test("rejection outranks pending, in either order", async () => {
  const contains = { slug: null, sameAuthor: false, shareOfSubmission: 0.1, shareOfOther: 1 };
  const held = applyOverlaps(await assessSkill(skillOf(HONEST_BODY), null), [contains]);
  expect(applyOverlaps(held, [{ ...contains, shareOfSubmission: 1 }]).status).toBe("rejected");
  expect(applyOverlaps(await assessSkill(skillOf("Nothing."), null), [contains]).status).toBe("rejected");
});
