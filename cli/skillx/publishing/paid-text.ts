import { readSkillMd } from "@/lib/vetting/skill-md";
import type { SubmissionBody } from "../../submission-body";
import { type Failure, failure } from "../failure";
import type { Run } from "./run";

// Two ways in which a paid skill's text would become public by default.

/** Without one in the frontmatter, the description is the text's first paragraph. */
export function requireOwnDescription({ skill_content }: SubmissionBody): void {
  if (readSkillMd(skill_content).description) return;
  throw failure(
    "rejected",
    "description_needed",
    "A paid skill needs a description of its own, or its first paragraph would be shown to everyone.",
    "Add a description to the frontmatter of SKILL.md.",
  );
}

/** A folder that matches no listing may be a paid skill under a new name, so a seller must say that it is free. */
export function findMissingPrice({ own, options }: Run): Failure | null {
  const sells = own.some(({ price, status }) => price > 0 && status !== "rejected");
  if (!sells || options.price !== undefined) return null;
  return failure(
    "consent",
    "price_needed",
    "This matches none of your skills, and you have paid ones: it is not published for free unasked.",
    "For a version of one of them, publish its folder with --slug. For a new skill, give --price (0 for free).",
  );
}
