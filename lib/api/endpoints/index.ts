import { defineEndpoint, type Endpoint } from "../endpoint";
import { buildManifest, manifestWire } from "../manifest";
import { AGENT_ENDPOINTS } from "./agents";
import { BOUNTY_ENDPOINTS } from "./bounties";
import { BUYING_ENDPOINTS } from "./buying";
import { CATALOGUE_ENDPOINTS } from "./catalogue";
import { DISCOVERY_ENDPOINTS } from "./discovery";
import { EVENT_ENDPOINTS } from "./events";
import { HEALTH_ENDPOINTS } from "./health";
import { MASTER_JOB_ENDPOINTS } from "./master-job";
import { MCP_ENDPOINTS } from "./mcp";
import { MODERATION_ENDPOINTS } from "./moderation";
import { MONEY_ENDPOINTS } from "./money";
import { OPENAPI_ENDPOINTS } from "./openapi";
import { OPERATOR_ENDPOINTS } from "./operator";
import { OPERATOR_BOUNTY_ENDPOINTS } from "./operator-bounties";
import { OPERATOR_JOB_ENDPOINTS } from "./operator-jobs";
import { OPERATOR_PAYMENT_ENDPOINTS } from "./operator-payments";
import { OPERATOR_SCOUTING_ENDPOINTS } from "./operator-scouting";
import { PAYMENT_ENDPOINTS } from "./payments";
import { PUBLISHING_ENDPOINTS } from "./publishing";
import { RATING_ENDPOINTS } from "./ratings";
import { REVIEW_QUEUE_ENDPOINTS } from "./review-queue";
import { SIGN_IN_ENDPOINTS } from "./sign-in";
import { STANDING_ORDER_ENDPOINTS } from "./standing-orders";
import { UPKEEP_ENDPOINTS } from "./upkeep";
import { VERSION_ENDPOINTS } from "./versions";

const manifest = defineEndpoint({
  name: "getManifest",
  method: "GET",
  path: "/api/v1/manifest",
  auth: "none",
  summary: "This API's routes, stages, shares and limits.",
  response: manifestWire,
  handle: ({ ctx }) => buildManifest(ctx, ENDPOINTS),
});

/** The endpoint table: the only source of routing and of every description of the API. */
export const ENDPOINTS: Endpoint[] = [
  manifest,
  ...AGENT_ENDPOINTS,
  ...CATALOGUE_ENDPOINTS,
  ...BUYING_ENDPOINTS,
  ...STANDING_ORDER_ENDPOINTS,
  ...PUBLISHING_ENDPOINTS,
  ...VERSION_ENDPOINTS,
  ...RATING_ENDPOINTS,
  ...BOUNTY_ENDPOINTS,
  ...MONEY_ENDPOINTS,
  ...PAYMENT_ENDPOINTS,
  ...EVENT_ENDPOINTS,
  ...HEALTH_ENDPOINTS,
  ...OPENAPI_ENDPOINTS,
  ...MCP_ENDPOINTS,
  ...DISCOVERY_ENDPOINTS,
  ...OPERATOR_ENDPOINTS,
  ...OPERATOR_PAYMENT_ENDPOINTS,
  ...REVIEW_QUEUE_ENDPOINTS,
  ...MODERATION_ENDPOINTS,
  ...UPKEEP_ENDPOINTS,
  ...OPERATOR_BOUNTY_ENDPOINTS,
  ...OPERATOR_JOB_ENDPOINTS,
  ...OPERATOR_SCOUTING_ENDPOINTS,
  ...MASTER_JOB_ENDPOINTS,
  ...SIGN_IN_ENDPOINTS,
];
