import { defineService } from "@/lib/platform/context";
import { ENDPOINTS } from "../endpoints";
import { describeApi } from "./document";

export type * from "./types";

/** This exchange's OpenAPI document. It is built once and shared, so do not change it. */
export const buildOpenApi = defineService("openapi", (ctx) => describeApi(ctx.settings.SITE_URL, ENDPOINTS));
