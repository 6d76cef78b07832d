import type { ScorePart, SkillText } from "./verdict";

export type Judgement = {
  scoreParts: ScorePart[];
  /** The model suspects harm that the scans did not find. It can ask for a person, and no more. */
  doubtful: boolean;
};

/** Scores a skill's quality. `score` rejects when the model gives no usable answer. */
export type Judge = { model: string; score(skill: SkillText): Promise<Judgement> };
