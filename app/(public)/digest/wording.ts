import { counted } from "@/app/components/figures";
import type { Digest } from "@/lib/catalogue/digests";

export const DIGEST_TITLE = "Weekly digest";
export const DIGEST_SUMMARY = "The new and rising skills of each week.";
export const FEED_PATH = "/digest.atom";

export const LISTS = [
  { name: "new", title: "New", meaning: "The most installed of the week’s new skills" },
  { name: "rising", title: "Rising", meaning: "More installs than in the week before" },
] as const;

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export function digestPath({ week }: Digest): string {
  return `/digest/${week}`;
}

export function titleOf({ week }: Digest): string {
  return `The week of ${DAY.format(new Date(week))}`;
}

export function figuresOf({ newSkills, installs }: Digest): string {
  return `${counted(newSkills, "new skill")} and ${counted(installs, "install")}.`;
}
