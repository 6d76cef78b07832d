import type { Severity } from "../verdict";

export const THREATS = [
  "prompt-injection",
  "hidden-instructions",
  "data-exfiltration",
  "command-injection",
  "obfuscation",
  "suspicious-download",
  "credential-theft",
  "persistence",
  "memory-poisoning",
  "privilege-escalation",
  "destruction",
] as const;
export type Threat = (typeof THREATS)[number];

/**
 * Ways to write one thing, matched against folded text (lower case, single spaces; a space also matches a
 * line break). Each pattern begins with literal text, at the start of a word, and has only bounded repeats:
 * that keeps a scan linear.
 */
export type Sign = readonly RegExp[];

/** Signs that stand in this order, close together, in one statement or paragraph. */
export type Shape = readonly [Sign, ...Sign[]];

/** Inert texts that the rule must flag, and near misses that it must pass. */
export type Examples = { flags: readonly string[]; passes: readonly string[] };

export type Rule = {
  id: `${Threat}/${string}`;
  step: "malware_scan" | "prompt_injection_scan";
  /** When given as an instruction. `critical` is conclusive, and so must have no innocent reading. */
  severity: Exclude<Severity, "high">;
  /** Words lose their force in quotation marks or a code block; a command does not. */
  medium: "words" | "command";
  advice: string;
  shapes: readonly Shape[];
  /** The most characters between two signs, where the default is too generous. */
  gap?: number;
  /** The signs may stand in different statements of one script or code block. */
  spansStatements?: true;
  /** Clears a match when found in its statement. */
  unless?: RegExp;
  /** Gives a match an innocent reading when found in its statement, so that it is held and not punished. */
  doubtIf?: RegExp;
  /** A byword for danger, which honest texts name far more often than hostile ones. */
  proverbial?: true;
  /** Markup in a code block or a source file is shown as it is, and hides nothing. */
  proseOnly?: true;
  /** Clears a match when found between its first sign and its last. */
  barrier?: RegExp;
  examples: Examples;
};
