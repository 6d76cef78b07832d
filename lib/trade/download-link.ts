import type { Agent } from "@/lib/agents/agent";
import { HOUR_MS } from "@/lib/platform/clock";
import type { Context } from "@/lib/platform/context";
import { secretsMatch, sign } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/errors";
import { apiUrl } from "@/lib/platform/links";

const LINK_LIFETIME_MS = HOUR_MS;

function signature(ctx: Context, slug: string, purchaseId: string, expiresAtMs: string): string {
  return sign(ctx.settings.APP_SECRET, "download", `${slug}.${purchaseId}.${expiresAtMs}`);
}

/** A link to a bundle that stands in for the owner's key, so that an install script never holds the key. */
export function signedBundleUrl(ctx: Context, slug: string, version: number, purchaseId: string): string {
  const expiresAtMs = String(ctx.clock.now().getTime() + LINK_LIFETIME_MS);
  const token = [purchaseId, expiresAtMs, signature(ctx, slug, purchaseId, expiresAtMs)].join(".");
  return apiUrl(ctx, `/skills/${slug}/bundle?version=${version}&token=${token}`);
}

/** The owner that a link was made for. The link ends with its hour, or with the purchase. */
export async function ownerOfLink(ctx: Context, slug: string, token: string): Promise<Agent> {
  const [id = "", expiresAtMs = "", given = ""] = token.split(".");
  const isLive =
    secretsMatch(given, signature(ctx, slug, id, expiresAtMs)) &&
    ctx.clock.now().getTime() < Number(expiresAtMs);
  const purchase = isLive
    ? await ctx.db.purchase.findFirst({ where: { id, refundedAt: null }, select: { buyer: true } })
    : null;
  if (!purchase) {
    throw new Refusal("forbidden", "This download link has expired or is not valid.", {
      hint: "Purchase the skill again for a new link; that costs an owner nothing.",
    });
  }
  return purchase.buyer;
}
