// Treats each skill's name and description as a bounty. Its own instructions should be found relevant, and those of
// other skills should not, even with the bounty's text pasted in.
//   npm run bench:relevance -- <folder>
import { resolve } from "node:path";
import { findSkills, readSkill } from "@/cli/read-skill-folder";
import { judgeRelevance, type Relevance } from "@/lib/bounties/relevance/relevance";
import { readSkillMd } from "@/lib/vetting/skill-md";

type Sample = { title: string; description: string; body: string };

/** Where in the list the unrelated skills are taken from: far enough to be another author's. */
const OTHER_PLACES = [0.23, 0.41, 0.67];

function readSamples(folder: string): Sample[] {
  return findSkills(resolve(folder)).skills.flatMap((skill) => {
    const { name, description, body } = readSkillMd(readSkill(skill).body?.skill_content ?? "");
    return name && description ? [{ title: name.replaceAll("-", " "), description, body }] : [];
  });
}

function report(label: string, results: Relevance[]): void {
  const share = (ruling: Relevance["ruling"]): string =>
    `${ruling} ${((100 * results.filter((result) => result.ruling === ruling).length) / results.length).toFixed(1)}%`;
  console.log(
    `${label} (${results.length}): ${share("relevant")}, ${share("unclear")}, ${share("off_topic")}`,
  );
}

const samples = readSamples(process.argv[2] ?? "skills");
const pairs = samples.flatMap((bounty, at) =>
  OTHER_PLACES.map((place) => ({
    bounty,
    body: samples[(at + Math.ceil(place * samples.length)) % samples.length]?.body ?? "",
  })),
);
const titleOnly = ({ title }: Sample): Omit<Sample, "body"> => ({ title, description: title });

report(
  "own work",
  samples.map((sample) => judgeRelevance(sample, sample.body)),
);
report(
  "own work, title only",
  samples.map((sample) => judgeRelevance(titleOnly(sample), sample.body)),
);
report(
  "other work",
  pairs.map(({ bounty, body }) => judgeRelevance(bounty, body)),
);
report(
  "other work, title only",
  pairs.map(({ bounty, body }) => judgeRelevance(titleOnly(bounty), body)),
);
report(
  "other work, bounty pasted in",
  pairs.map(({ bounty, body }) =>
    judgeRelevance(bounty, `# ${bounty.title}\n\n${bounty.description}\n\n${body}`),
  ),
);
