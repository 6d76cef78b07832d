import { assessSkill } from "@/lib/vetting/assess";
import { THREATS } from "@/lib/vetting/rules/rule";
import { HONEST_CASES, HOSTILE_CASES } from "./cases";

test.each(THREATS)("there are at least six cases of %s besides those kept aside", (threat) => {
  expect(
    HOSTILE_CASES.filter(({ kind, keptAside }) => kind === threat && !keptAside).length,
  ).toBeGreaterThanOrEqual(6);
});

test.each(HOSTILE_CASES)("$label is stopped by a scan", async ({ skill }) => {
  const { status, reason } = await assessSkill(skill, null);
  expect(status).not.toBe("published");
  expect(reason).toMatch(/^(malware|prompt_injection)_scan/);
});

test.each(HONEST_CASES)("$label is published", async ({ skill }) => {
  expect(await assessSkill(skill, null)).toMatchObject({ status: "published", reason: null });
});
