import fc from "fast-check";
import { readSkillMd } from "@/lib/vetting/skill-md";

const CLEAN =
  "---\nname: tidy-csv\ndescription: Tidies CSV files.\nlicense: MIT\ntags: [Data, csv]\n---\nBody";
const rulesOf = (text: string) => readSkillMd(text).findings.map((finding) => finding.rule);

test.each([
  ["clean", CLEAN],
  ["a BOM", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["blank lines first", `\n \n${CLEAN}`],
  ["unknown keys", CLEAN.replace("license", "colour: red\nlicence")],
  ["a folded description", CLEAN.replace("Tidies CSV", ">-\n  Tidies\n  CSV")],
  ["tags under metadata", CLEAN.replace("tags: [Data, csv]", "metadata:\n  tags: Data, csv")],
])("reads a file with %s", (_, text) => {
  expect(readSkillMd(text)).toMatchObject({
    name: "tidy-csv",
    description: "Tidies CSV files.",
    licence: "MIT",
    tags: ["data", "csv"],
    body: "Body",
    findings: [],
  });
});

test("an unquoted colon keeps every field, with a warning", () => {
  const text = CLEAN.replace("Tidies CSV files.", "Use when: files are\n  messy");
  expect(readSkillMd(text)).toMatchObject({
    name: "tidy-csv",
    description: "Use when: files are messy",
    tags: ["data", "csv"],
  });
  expect(rulesOf(text)).toEqual(["format/frontmatter-invalid"]);
});

test.each(["Tidy CSV", "../up", "a--b", "-a", "a".repeat(65), "[a]"])("%s is no name", (name) => {
  const text = CLEAN.replace("tidy-csv", name);
  expect([readSkillMd(text).name, rulesOf(text)]).toEqual([null, ["format/frontmatter-name"]]);
});

test("a file without frontmatter is all body", () => {
  expect(readSkillMd("# Title\n---\ntext")).toMatchObject({
    name: null,
    description: null,
    body: "# Title\n---\ntext",
  });
  expect(rulesOf("# Title")).toEqual(["format/frontmatter-missing"]);
});

test.each([
  [
    "an alias bomb",
    Array.from(
      { length: 20 },
      (_, n) =>
        `k${n}: &k${n} [${Array(9)
          .fill(n ? `*k${n - 1}` : "x")
          .join(",")}]`,
    ).join("\n"),
  ],
  ["deep brackets", `k: ${"[".repeat(5000)}${"]".repeat(5000)}`],
  ["deep lists", `k:\n${"- ".repeat(5000)}x`],
  ["deep maps", Array.from({ length: 40 }, (_, n) => `${" ".repeat(n)}k:`).join("\n")],
])("%s is read line by line", (_, yaml) => {
  const text = CLEAN.replace("license", `${yaml}\nlicense`);
  expect([readSkillMd(text).name, rulesOf(text)]).toEqual(["tidy-csv", ["format/frontmatter-invalid"]]);
});

test("never throws, and returns only text that PostgreSQL can store", () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom(
      "\ndescription: ",
      "\ntags: ",
      "\nlicense: ",
      '"\\0"',
      '"\\ud800 x"',
      "[",
      "*a",
      "&a ",
      "!!binary ",
      "\0",
      "\udc00",
      "\n- ",
    ),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { description, licence, tags, body } = readSkillMd(
        `---\nname: a${pieces.join("")}\n---\n${pieces.join("")}`,
      );
      const text = [description, licence, ...tags, body].join(" ");
      expect(text.isWellFormed() && !text.includes("\0")).toBe(true);
    }),
    { seed: 1, numRuns: 400 },
  );
});
