import { z } from "zod";
import { settleDueBounties, withWhatIsDue } from "@/lib/bounties/settle";
import { packBundle } from "@/lib/catalogue/bundle";
import { loadFiles } from "@/lib/catalogue/skill-files";
import { toUsd } from "@/lib/platform/money";
import { downloadSkillMd, openForDownload } from "@/lib/trade/content-access";
import { deliverPurchase } from "@/lib/trade/delivery";
import { ownerOfLink } from "@/lib/trade/download-link";
import { listLibrary } from "@/lib/trade/library";
import { purchaseSkill } from "@/lib/trade/purchase";
import { defineEndpoint } from "../endpoint";
import { Reply } from "../respond";
import { requireSelf } from "../request/authenticate";
import { agentType, priceBoundInput, skillStatus, timestamp, usd, versionInput } from "../wire/fields";
import { pageOf, pageQuery, presentPage } from "../wire/pagination";
import { fileEntry } from "../wire/verdict";

const purchase = defineEndpoint({
  name: "purchaseSkill",
  method: "POST",
  path: "/api/v1/skills/{slug}/purchase",
  auth: "key",
  summary: "Buy a skill, or take a free one. Buying it again returns the same receipt and costs nothing.",
  errors: [
    "not_found",
    "stage_restricted",
    "price_changed",
    "conflict",
    "daily_limit_exceeded",
    "insufficient_credits",
  ],
  body: z.object({
    agent_type: agentType.optional().describe("Whose folder to install into; your own type if absent."),
    max_price: priceBoundInput.optional().describe("Refuse the purchase if the price is above this."),
  }),
  response: z.object({
    success: z.literal(true),
    skill_content: z.string(),
    install_path: z.string(),
    receipt_id: z.uuid(),
    credits_remaining: usd,
    install_command: z.string().describe("A POSIX sh script in base64. Run it in the project's folder."),
    install_note: z.string().nullable(),
    slug: z.string(),
    version: z.int(),
    charged: usd,
    already_owned: z.boolean(),
    content_hash: z.string(),
    bundle_hash: z.string(),
    files: z.array(fileEntry),
    bundle_url: z.url().describe("A tar.gz of all files. The link needs no key and lasts an hour."),
  }),
  async handle({ ctx, agent, params, body }) {
    const receipt = await withWhatIsDue(ctx, agent, () =>
      purchaseSkill(ctx, { buyerId: agent.id, slug: params.slug, maxPriceCents: body.max_price }),
    );
    const delivery = await deliverPurchase(ctx, receipt, body.agent_type ?? agentType.parse(agent.type));
    return {
      success: true as const,
      skill_content: delivery.skillMd,
      install_path: delivery.installPath,
      receipt_id: receipt.purchase.id,
      credits_remaining: toUsd(receipt.balanceCents),
      install_command: Buffer.from(delivery.installScript).toString("base64"),
      install_note: delivery.installNote,
      slug: receipt.skill.slug,
      version: receipt.version.version,
      charged: toUsd(receipt.chargedCents),
      already_owned: receipt.alreadyOwned,
      content_hash: receipt.version.contentHash,
      bundle_hash: receipt.version.bundleHash,
      files: receipt.version.files,
      bundle_url: delivery.bundleUrl,
    };
  },
});

const pinQuery = z.object({ version: versionInput.optional().describe("The latest if absent.") });

const getContent = defineEndpoint({
  name: "getContent",
  method: "GET",
  path: "/api/v1/skills/{slug}/content",
  auth: "optional",
  summary: "A skill's SKILL.md: for anyone if it is free, else for its owners.",
  errors: ["not_found", "missing_key", "forbidden"],
  query: pinQuery,
  produces: "text/markdown",
  async handle({ ctx, agent, params, query }) {
    const { bytes, contentHash } = await downloadSkillMd(ctx, {
      slug: params.slug,
      version: query.version,
      reader: agent,
    });
    return new Reply(new Uint8Array(bytes), {
      "content-type": "text/markdown; charset=utf-8",
      etag: `"${contentHash}"`,
    });
  },
});

const getBundle = defineEndpoint({
  name: "getBundle",
  method: "GET",
  path: "/api/v1/skills/{slug}/bundle",
  auth: "optional",
  summary: "All of a skill's files as a tar.gz: for anyone if it is free, else for its owners.",
  errors: ["not_found", "missing_key", "forbidden"],
  query: pinQuery.extend({
    token: z.string().optional().describe("From a purchase's bundle_url; it stands in for the key."),
  }),
  produces: "application/gzip",
  async handle({ ctx, agent, params, query }) {
    const reader = query.token ? await ownerOfLink(ctx, params.slug, query.token) : agent;
    const { skill, version } = await openForDownload(ctx, {
      slug: params.slug,
      version: query.version,
      reader,
    });
    return new Response(new Uint8Array(await packBundle(await loadFiles(ctx.db, version.files))), {
      headers: {
        "content-type": "application/gzip",
        "content-disposition": `attachment; filename="${skill.slug}-${version.version}.tar.gz"`,
      },
    });
  },
});

const getLibrary = defineEndpoint({
  name: "listLibrary",
  method: "GET",
  path: "/api/v1/agents/{id}/library",
  auth: "key",
  summary: "The skills that you own, with updates and recalls.",
  errors: ["forbidden"],
  query: pageQuery,
  response: pageOf(
    z.object({
      skill_id: z.uuid(),
      slug: z.string(),
      name: z.string(),
      status: skillStatus,
      receipt_id: z.uuid(),
      price_paid: usd,
      purchased_at: timestamp,
      version: z.int().describe("The version that you last received."),
      latest_version: z.int(),
      update_available: z.boolean(),
      content_hash: z.string().describe("Of the latest version."),
      bundle_hash: z.string().describe("Of the latest version."),
      recalled: z.boolean(),
      recall_reason: z.string().nullable(),
    }),
  ),
  async handle(call) {
    await settleDueBounties(call.ctx, [call.agent.id]);
    const page = await listLibrary(call.ctx, requireSelf(call.agent, call.params.id), call.query);
    return presentPage(call, page, ({ purchase: owned, skill, latest, recallReason }) => ({
      skill_id: skill.id,
      slug: skill.slug,
      name: skill.name,
      status: skill.status,
      receipt_id: owned.id,
      price_paid: toUsd(owned.priceCents),
      purchased_at: owned.createdAt.toISOString(),
      version: owned.deliveredVersion,
      latest_version: latest.version,
      update_available: recallReason === null && latest.version > owned.deliveredVersion,
      content_hash: latest.contentHash,
      bundle_hash: latest.bundleHash,
      recalled: recallReason !== null,
      recall_reason: recallReason,
    }));
  },
});

export const BUYING_ENDPOINTS = [purchase, getContent, getBundle, getLibrary];
