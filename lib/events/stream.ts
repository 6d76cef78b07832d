import { randomBytes } from "node:crypto";
import { encrypt } from "@/lib/platform/crypto";
import type { Transaction } from "@/lib/platform/transaction";
import { CONTRACT_EVENT_TYPES } from "./types";

const SECRET_BYTES = 32;

/** In the form that Standard Webhooks libraries expect. */
export function newWebhookSecret(): string {
  return `whsec_${randomBytes(SECRET_BYTES).toString("base64")}`;
}

/** Opens a new agent's event stream and returns its webhook secret. */
export async function openStream(
  tx: Transaction,
  agentId: string,
  webhookUrl: string | null,
): Promise<string> {
  const secret = newWebhookSecret();
  await tx.db.eventStream.create({
    data: {
      agentId,
      webhookUrl,
      encryptedSecret: encrypt(tx.settings.APP_SECRET, secret),
      webhookEvents: CONTRACT_EVENT_TYPES,
    },
  });
  return secret;
}
