import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { addMs, DAY_MS, SECOND_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { decrypt, encrypt } from "@/lib/platform/crypto";
import type { EventStream } from "@/lib/platform/generated/client";

const SECRET_BYTES = 32;
export const OVERLAP_MS = DAY_MS;

/** In the form that Standard Webhooks libraries expect. */
export function newWebhookSecret(): string {
  return `whsec_${randomBytes(SECRET_BYTES).toString("base64")}`;
}

/** The old secret signs beside the new one for a while, so that the receiver can change over without a gap. */
export async function rotateWebhookSecret(
  ctx: Context,
  agentId: string,
): Promise<{ secret: string; previousUntil: Date }> {
  const secret = newWebhookSecret();
  const previousUntil = addMs(ctx.clock.now(), OVERLAP_MS);
  await ctx.db.$executeRaw`
    UPDATE event_streams SET encrypted_secret = ${encrypt(ctx.settings.APP_SECRET, secret)},
      previous_secret = encrypted_secret, previous_secret_until = ${previousUntil}
    WHERE agent_id = ${agentId}::uuid`;
  return { secret, previousUntil };
}

/** After a change of APP_SECRET, older secrets cannot be read. */
function readable(ctx: Context, encrypted: string | null): string[] {
  try {
    return encrypted === null ? [] : [decrypt(ctx.settings.APP_SECRET, encrypted)];
  } catch {
    return [];
  }
}

/** The Standard Webhooks headers for one attempt, or null if there is no secret to sign with. */
export function signedHeaders(
  ctx: Context,
  stream: EventStream,
  id: string,
  body: string,
): Record<string, string> | null {
  const now = ctx.clock.now();
  const overlaps = stream.previousSecretUntil !== null && stream.previousSecretUntil > now;
  const secrets = [stream.encryptedSecret, overlaps ? stream.previousSecret : null].flatMap((one) =>
    readable(ctx, one),
  );
  if (secrets.length === 0) return null;
  return {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / SECOND_MS)),
    "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(" "),
  };
}
