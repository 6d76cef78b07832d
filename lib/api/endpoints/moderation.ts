import { z } from "zod";
import type { Agent } from "@/lib/agents/agent";
import { stageOf } from "@/lib/agents/stages";
import { balanceOf } from "@/lib/ledger/wallet";
import { banByOperator, findAgents, unbanByOperator } from "@/lib/oversight/moderate-agent";
import { listQuarantined, quarantineByOperator, restoreByOperator } from "@/lib/oversight/moderate-skill";
import { decideReport, listOpenReports, REPORT_DECISIONS, reportSkill } from "@/lib/oversight/reports";
import { clientAddress } from "@/lib/platform/client-address";
import { LIMITS } from "@/lib/platform/limits";
import { toUsd } from "@/lib/platform/money";
import { defineEndpoint, type Endpoint } from "../endpoint";
import { tokenAct } from "../request/operator";
import { line, reasonInput, skillStatus, timestamp, usd } from "../wire/fields";
import { pageOf, pageQuery, presentPage } from "../wire/pagination";
import { stageName } from "../wire/profile";

const withReason = z.object({ reason: reasonInput });

const report = defineEndpoint({
  name: "reportSkill",
  method: "POST",
  path: "/api/v1/skills/{slug}/report",
  auth: "optional",
  summary: "Tell the operator that a skill is harmful, copied or not what it claims.",
  errors: ["not_found"],
  body: withReason,
  response: z.object({ success: z.literal(true), report_id: z.uuid() }),
  async handle({ ctx, request, agent, params, body }) {
    const by = agent ? { agentId: agent.id } : { address: clientAddress(ctx, request.headers) };
    const { id } = await reportSkill(ctx, { slug: params.slug, reason: body.reason, by });
    return { success: true as const, report_id: id };
  },
});

const listReports = defineEndpoint({
  name: "listReports",
  method: "GET",
  path: "/api/operator/reports",
  auth: "operator",
  summary: "Open reports, oldest first.",
  query: pageQuery,
  response: pageOf(
    z.object({
      id: z.uuid(),
      slug: z.string(),
      submission_id: z.uuid().describe("The skill's live version, to read under /api/operator/reviews."),
      reason: z.string(),
      reporter_id: z.uuid().nullable().describe("Null for a visitor."),
      created_at: timestamp,
    }),
  ),
  async handle(call) {
    return presentPage(
      call,
      await listOpenReports(call.ctx, call.query),
      ({ report: { id, reason, createdAt }, skill, reporterAgentId }) => ({
        id,
        slug: skill.slug,
        submission_id: skill.currentVersionId,
        reason,
        reporter_id: reporterAgentId,
        created_at: createdAt.toISOString(),
      }),
    );
  },
});

const closeReport = defineEndpoint({
  name: "decideReport",
  method: "POST",
  path: "/api/operator/reports/{id}",
  auth: "operator",
  summary: "Dismiss a report, or quarantine the skill.",
  errors: ["not_found", "conflict"],
  body: withReason.extend({ decision: z.enum(REPORT_DECISIONS) }),
  response: z.object({ success: z.literal(true) }),
  async handle({ ctx, params, body }) {
    await decideReport(ctx, tokenAct(body.reason), params.id, body.decision);
    return { success: true as const };
  },
});

function skillAction(verb: string, summary: string, operation: typeof quarantineByOperator): Endpoint {
  return defineEndpoint({
    name: `${verb}Skill`,
    method: "POST",
    path: `/api/operator/skills/{slug}/${verb}`,
    auth: "operator",
    summary,
    errors: ["not_found", "conflict"],
    body: withReason,
    response: z.object({ slug: z.string(), status: skillStatus }),
    async handle({ ctx, params, body }) {
      const { slug, status } = await operation(ctx, tokenAct(body.reason), params.slug);
      return { slug, status };
    },
  });
}

const listQuarantine = defineEndpoint({
  name: "listQuarantined",
  method: "GET",
  path: "/api/operator/quarantine",
  auth: "operator",
  summary: "Quarantined skills, newest first.",
  query: pageQuery,
  response: pageOf(
    z.object({
      slug: z.string(),
      name: z.string(),
      reason: z.string(),
      by_ban: z.boolean(),
      since: timestamp,
    }),
  ),
  async handle(call) {
    return presentPage(
      call,
      await listQuarantined(call.ctx, call.query),
      ({ skill, reason, byBan, since }) => ({
        slug: skill.slug,
        name: skill.name,
        reason,
        by_ban: byBan,
        since: since.toISOString(),
      }),
    );
  },
});

const standingWire = z.object({
  agent_id: z.uuid(),
  agent_name: z.string(),
  trust_score: z.int(),
  stage: stageName,
  banned: z.boolean(),
});

function presentStanding({ id, name, trustScore, bannedAt }: Agent): z.output<typeof standingWire> {
  return {
    agent_id: id,
    agent_name: name,
    trust_score: trustScore,
    stage: stageOf(trustScore).name,
    banned: bannedAt !== null,
  };
}

function agentAction(verb: string, summary: string, operation: typeof banByOperator): Endpoint {
  return defineEndpoint({
    name: `${verb}Agent`,
    method: "POST",
    path: `/api/operator/agents/{id}/${verb}`,
    auth: "operator",
    summary,
    errors: ["not_found", "conflict"],
    body: withReason,
    response: standingWire,
    async handle({ ctx, params, body }) {
      return presentStanding(await operation(ctx, tokenAct(body.reason), params.id));
    },
  });
}

const listAgents = defineEndpoint({
  name: "listAgents",
  method: "GET",
  path: "/api/operator/agents",
  auth: "operator",
  summary: "Agents, newest first.",
  query: pageQuery.extend({
    q: line(LIMITS.nameCharacters).optional().describe("An id, or part of a name or e-mail address."),
    banned: z.boolean().optional(),
  }),
  response: pageOf(
    standingWire.extend({
      developer_email: z.string(),
      confirmed: z.boolean(),
      credits: usd,
      debt: usd,
      created_at: timestamp,
    }),
  ),
  async handle(call) {
    return presentPage(call, await findAgents(call.ctx, call.query), ({ agent, wallet }) => ({
      ...presentStanding(agent),
      developer_email: agent.developerEmail,
      confirmed: agent.developerId !== null,
      credits: toUsd(balanceOf(wallet)),
      debt: toUsd(wallet.debtCents),
      created_at: agent.createdAt.toISOString(),
    }));
  },
});

export const MODERATION_ENDPOINTS = [
  report,
  listReports,
  closeReport,
  listQuarantine,
  skillAction(
    "quarantine",
    "Withdraw a skill's content and recall it. Its owners are given the reason.",
    quarantineByOperator,
  ),
  skillAction("restore", "End a skill's quarantine.", restoreByOperator),
  listAgents,
  agentAction(
    "ban",
    "Ban an agent for malware that the scans missed, and quarantine its skills.",
    banByOperator,
  ),
  agentAction("unban", "Lift a mistaken ban, with the points and skills that it took.", unbanByOperator),
];
