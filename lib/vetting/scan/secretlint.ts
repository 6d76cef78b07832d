import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import { SECRETLINT_RULES } from "../rules/secrets";

export type Secret = { kind: string; value: string };

const ID_PREFIX = "@secretlint/secretlint-rule-";
const CHOSEN = rules.filter((rule) => SECRETLINT_RULES.includes(rule.meta.id.replace(ID_PREFIX, "")));

function longestOf(data: unknown): string {
  return (
    Object.values(data ?? {})
      .map(String)
      .sort((a, b) => b.length - a.length)[0] ?? ""
  );
}

/** Runs the rules without Secretlint's own runner, whose profiler keeps a record of every call for good. */
export async function lintSecrets(content: string): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (const rule of CHOSEN) {
    const kind = rule.meta.id.replace(ID_PREFIX, "");
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId, data) => ({ message: "", messageId: String(messageId), data }),
      // A rule's range can be off, but its message always carries the secret.
      report: ({ message }) => secrets.push({ kind, value: longestOf(message.data) }),
      ignore: () => undefined,
    };
    // The chosen rules read nothing of a source but its content.
    await rule.create(context, {}).file?.({ content } as SecretLintSourceCode);
  }
  return secrets;
}
