import { CLASSIC_RULES } from "./classics";
import type { Rule } from "./rule";

/** Raise it with any change that could alter a verdict: skills vetted under an older one are scanned again. */
export const RULES_VERSION = 1;

export const RULES: readonly Rule[] = [...CLASSIC_RULES];
