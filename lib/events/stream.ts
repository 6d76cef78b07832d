import { encrypt } from "@/lib/platform/crypto";
import type { Transaction } from "@/lib/platform/transaction";
import { DEFAULT_EVENT_TYPES } from "./types";
import { requireReceiverUrl } from "./webhooks/receiver";
import { newWebhookSecret } from "./webhooks/secret";

/** Opens a new agent's event stream and returns its webhook secret. */
export async function openStream(
  tx: Transaction,
  agentId: string,
  webhookUrl: string | null,
): Promise<string> {
  if (webhookUrl !== null) requireReceiverUrl(tx, webhookUrl);
  const secret = newWebhookSecret();
  await tx.db.eventStream.create({
    data: {
      agentId,
      webhookUrl,
      encryptedSecret: encrypt(tx.settings.APP_SECRET, secret),
      webhookEvents: DEFAULT_EVENT_TYPES,
    },
  });
  return secret;
}
