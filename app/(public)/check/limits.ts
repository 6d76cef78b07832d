import type { FormProblem } from "@/app/components/field";
import { formatBytes, LIMITS } from "@/lib/platform/limits";

export const CHECKS_PER_HOUR = 30;

export const TOO_LARGE: FormProblem = {
  message: `A SKILL.md may be at most ${formatBytes(LIMITS.skillMdBytes)}.`,
  hint: "Move reference material into other files of the skill.",
};

export const NOT_TEXT: FormProblem = {
  message: "That is not a text file in UTF-8.",
  hint: "Choose the SKILL.md itself, not its folder or an archive, and save it as UTF-8.",
};
