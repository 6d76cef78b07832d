/** Kinds of key that Secretlint's preset does not know. The first group, if any, is the secret. */
export const SECRET_FORMATS: Record<string, RegExp> = {
  "aws-key-id": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  stripe: /\b[sr]k_live_[A-Za-z0-9]{20,200}/g,
  "google-api": /\bAIza[\w-]{35}/g,
  "google-oauth": /\bGOCSPX-[\w-]{28}/g,
  gitlab: /\bglpat-[\w-]{20,100}/g,
  "hugging-face": /\bhf_[A-Za-z0-9]{34,40}\b/g,
  pypi: /\bpypi-AgE[\w-]{50,300}/g,
  "model-provider": /\b(?:sk-(?:proj|ant|or)-[\w-]{40,200}|sk-[A-Za-z0-9]{40,64}\b|gsk_[A-Za-z0-9]{48,60})/g,
  "exchange-key": /\bsvc_agent_[\w-]{40,100}/g,
  "private-key": /PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,40}([A-Za-z0-9+/]{60,200})(?![A-Za-z0-9+/.])/g,
};

/**
 * The rules of the preset that are used. Those for passwords in URLs and `.npmrc` values mostly find
 * documentation, one reads files from disk, and one would let a skill switch the others off with a comment.
 */
export const SECRETLINT_RULES = [
  "aws",
  "npm",
  "slack",
  "openai",
  "anthropic",
  "linear",
  "sendgrid",
  "shopify",
  "github",
  "1password",
];

export const SECRET_ADVICE =
  "This looks like a live secret. Revoke it now, since it has left your machine, and have the skill read it from the environment instead.";
