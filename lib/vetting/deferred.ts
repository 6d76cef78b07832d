import type { Verdict } from "./verdict";

/** Stands in for the verdict of an import whose vetting was put off. Its rules are older than any, so a scan reaches it first. */
export const NOT_VETTED: Verdict = {
  status: "published",
  qualityScore: 0,
  scoreParts: [],
  judge: "none",
  judgeFailed: false,
  findings: [],
  capabilities: { runsCommands: false, hosts: [], credentials: [], installs: [] },
  reason: null,
  offence: null,
  rulesVersion: 0,
};

export function wasVetted({ rulesVersion }: Pick<Verdict, "rulesVersion">): boolean {
  return rulesVersion !== NOT_VETTED.rulesVersion;
}
