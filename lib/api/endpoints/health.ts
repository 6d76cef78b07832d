import { z } from "zod";
import { defineEndpoint } from "../endpoint";

const health = defineEndpoint({
  name: "getHealth",
  method: "GET",
  path: "/api/health",
  auth: "ignored",
  summary: "Whether this instance can reach its database. It is not rate limited.",
  errors: ["unavailable"],
  response: z.object({ status: z.literal("ok"), database: z.enum(["embedded", "postgres"]) }),
  async handle({ ctx }) {
    await ctx.db.$queryRaw`SELECT 1`;
    return { status: "ok" as const, database: ctx.database.kind };
  },
});

export const HEALTH_ENDPOINTS = [health];
