import { z } from "zod";
import type { JsonSchema } from "./types";

const SELF_EXPLAINING_FORMATS = ["uuid", "date-time", "date", "email"];

/** Drops what zod spells out and no reader needs. Objects stay open, since later releases add fields. */
function tidy(schema: z.core.JSONSchema.BaseSchema): void {
  if (schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (SELF_EXPLAINING_FORMATS.includes(schema.format ?? "")) delete schema.pattern;
}

/** `input` is what a caller may send, before defaults and conversions; `output` is what it is sent. */
export function toJsonSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const converted = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override: ({ jsonSchema }) => tidy(jsonSchema),
  });
  delete converted.$schema;
  return { ...converted } as JsonSchema;
}
