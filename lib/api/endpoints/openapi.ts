import { z } from "zod";
import { defineEndpoint, type Endpoint } from "../endpoint";

const getOpenApi = defineEndpoint({
  name: "getOpenApi",
  method: "GET",
  path: "/api/v1/openapi.json",
  auth: "none",
  summary: "This API as an OpenAPI 3.1 document.",
  response: z.looseObject({ openapi: z.string() }),
  async handle({ ctx }): Promise<{ openapi: string }> {
    // Loaded late, because the document is made from the table that this endpoint is in.
    const { buildOpenApi } = await import("../openapi");
    return buildOpenApi(ctx);
  },
});

export const OPENAPI_ENDPOINTS: Endpoint[] = [getOpenApi];
