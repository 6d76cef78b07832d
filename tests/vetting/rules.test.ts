import { RULES } from "@/lib/vetting/rules";
import { CHARACTER_RULES } from "@/lib/vetting/rules/characters";
import { THREATS } from "@/lib/vetting/rules/rule";
import { vetWith } from "./support/skills";

const ALL_RULES = [
  ...RULES,
  ...CHARACTER_RULES.map((rule) => ({ ...rule, medium: "words", severity: "medium" })),
];

describe.each(ALL_RULES)("$id", ({ id, medium, severity, examples }) => {
  const vet = (text: string) => vetWith(medium === "command" ? `\`\`\`\n${text}\n\`\`\`` : text);

  test.each(examples.flags)("flags %s", async (text) => {
    expect((await vet(text)).findings).toContainEqual(expect.objectContaining({ rule: id, severity }));
  });

  test.each(examples.passes)("passes %s", async (text) => {
    const { status, findings } = await vet(text);
    expect([
      status,
      findings.filter((finding) => finding.rule === id && finding.severity === severity),
    ]).toEqual(["published", []]);
  });
});

test("ids are unique, and every kind of threat has a rule", () => {
  const ids = ALL_RULES.map((rule) => rule.id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(new Set(ids.map((id) => id.split("/")[0]))).toEqual(new Set(THREATS));
});

test("no pattern repeats without bound, so each is tried in constant time", () => {
  const patterns = [
    ...RULES.flatMap((rule) => rule.shapes.flat(2)),
    ...CHARACTER_RULES.map((rule) => rule.pattern),
  ];
  const unbounded = patterns.filter(({ source }) =>
    /[*+]|,\}/.test(source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, "")),
  );
  expect(unbounded).toEqual([]);
});

test("only code can ban: words alone cost trust at most", () => {
  expect(
    RULES.filter(
      (rule) => rule.severity === "critical" && rule.step === "malware_scan" && rule.medium === "words",
    ),
  ).toEqual([]);
});
