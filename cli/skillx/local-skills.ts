import { resolve } from "node:path";
import { bundleHash, describeFiles } from "@/lib/catalogue/bundle";
import { SKILL_MD } from "@/lib/catalogue/skill-paths";
import { findSkills, type FoundSkill, readSkill } from "../read-skill-folder";
import type { SubmissionBody } from "../submission-body";
import { failure, messageOf, usageFailure } from "./failure";
import type { Session } from "./session";

/** The skills in or under a folder, of which there is at least one. Says what it leaves out. */
export function findLocalSkills({ host, terminal }: Session, folder = "."): [FoundSkill, ...FoundSkill[]] {
  const location = resolve(host.cwd, folder);
  let found: ReturnType<typeof findSkills>;
  try {
    found = findSkills(location);
  } catch (error) {
    throw usageFailure(messageOf(error));
  }
  terminal.note(...found.leftOut.map(({ path, reason }) => `Left out ${path}: ${reason}`));
  const [first, ...others] = found.skills;
  if (!first)
    throw usageFailure(`There is no ${SKILL_MD} in or under ${location}.`, "skillx init starts one.");
  return [first, ...others];
}

export function readLocalSkill(skill: FoundSkill): SubmissionBody {
  const { body, problem } = readSkill(skill);
  if (!body) throw failure("rejected", "unreadable_skill", problem);
  return body;
}

/** The `bundle_hash` that the exchange would give it. */
export function hashOf({ skill_content, files }: SubmissionBody): string {
  const others = files.map(({ path, content, encoding }) => ({
    path,
    bytes: Buffer.from(content, encoding),
  }));
  return bundleHash(describeFiles([{ path: SKILL_MD, bytes: Buffer.from(skill_content) }, ...others]));
}
