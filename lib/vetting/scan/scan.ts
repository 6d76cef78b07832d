import { RULES } from "../rules";
import { decodeText } from "../text/decode";
import { fold } from "../text/fold";
import { Lines } from "../text/lines";
import { Outline } from "../text/outline";
import { storable } from "../text/storable";
import type { Capabilities, Finding, SkillText } from "../verdict";
import { matchShape } from "./match";
import type { Pace } from "./pace";
import { SignFinder } from "./signs";
import { isAboutSecurity, stanceOf } from "./stance";

const MOST_FINDINGS = 50;
let finder: SignFinder | undefined;

export async function scanSkill(
  skill: SkillText,
  pace: Pace,
): Promise<{ findings: Finding[]; capabilities: Capabilities }> {
  finder ??= new SignFinder(RULES.flatMap((rule) => rule.shapes.flat()));
  const aboutSecurity = isAboutSecurity(fold(`${skill.name} ${skill.description}`));
  const texts: [string, string][] = [
    ["SKILL.md", skill.skillMd],
    ["name", skill.name],
    ["description", skill.description],
    ["preview", skill.preview ?? ""],
    ...skill.files.map((file): [string, string] => [file.path, decodeText(file.bytes) ?? ""]),
  ];
  const findings: Finding[] = [];
  const budget = { steps: Infinity };
  for (const [path, text] of texts) {
    await pace();
    const outline = new Outline(fold(text), /\.md$|^\w+$/.test(path));
    const sightings = await finder.find(outline.text, budget, pace);
    for (const rule of RULES) {
      for (const span of rule.shapes
        .flatMap((shape) => matchShape(shape, rule, sightings, outline, budget))
        .slice(0, MOST_FINDINGS)) {
        const stance = stanceOf(span, rule, { outline, path, aboutSecurity });
        const severity = stance === "instructs" ? rule.severity : stance === "unclear" ? "medium" : "low";
        const line = outline.lineOf(span.start);
        const excerpt = storable(new Lines(text).at(line), 160);
        findings.push({
          rule: rule.id,
          step: rule.step,
          severity,
          file: storable(path),
          line: line + 1,
          excerpt,
          advice: rule.advice,
        });
      }
    }
  }
  const runsCommands = /^\s{0,8}```(?:bash|sh|shell)/m.test(skill.skillMd);
  return {
    findings: findings.slice(0, MOST_FINDINGS),
    capabilities: { runsCommands, hosts: [], credentials: [], installs: [] },
  };
}
