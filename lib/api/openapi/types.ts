/** The parts of JSON Schema 2020-12 and OpenAPI 3.1 that this API's document uses. */

export type JsonSchema = {
  $ref?: string;
  type?: string | string[];
  description?: string;
  format?: string;
  pattern?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
};

export type Reference = { $ref: string; description?: string };
export type Example = { summary: string; value: unknown };
export type Content = Record<
  string,
  { schema: JsonSchema; example?: unknown; examples?: Record<string, Example> }
>;
export type Header = { description: string; required: boolean; schema: JsonSchema };
export type Answer = { description: string; headers?: Record<string, Reference>; content?: Content };

export type Parameter = {
  name: string;
  in: "path" | "query" | "header";
  required: boolean;
  description?: string;
  schema: JsonSchema;
  example?: unknown;
};

export type Operation = {
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  /** Any one of them admits the caller; an empty one means that no credential is needed. */
  security: Record<string, never[]>[];
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Answer | Reference>;
};

/** Operations by lower-case method. */
export type PathItem = Record<string, Operation>;

export type OpenApiDocument = {
  openapi: string;
  info: {
    title: string;
    version: string;
    description: string;
    license: { name: string; identifier: string };
  };
  servers: { url: string }[];
  tags: { name: string; description: string }[];
  paths: Record<string, PathItem>;
  webhooks: Record<string, PathItem>;
  components: {
    schemas: Record<string, JsonSchema>;
    responses: Record<string, Answer>;
    headers: Record<string, Header>;
    securitySchemes: Record<
      string,
      { type: string; description: string; in?: string; name?: string; scheme?: string }
    >;
  };
};
