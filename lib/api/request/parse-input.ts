import { z } from "zod";
import { type FieldProblem, invalidFields } from "@/lib/platform/errors";
import { isRecord } from "@/lib/platform/is-record";
import { readLeniently } from "./lenient";

const MAX_PROBLEMS = 250;

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number, with a point and at most two decimals, such as 4.99",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};

/** A message names the cure and never repeats the value, which may be a secret. */
function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  const unit = issue.origin === "array" ? " items" : issue.origin === "string" ? " characters" : "";
  switch (issue.code) {
    case "invalid_type": {
      const isWhole = issue.inst instanceof z.ZodNumber && issue.inst.format === "safeint";
      return `must be ${TYPE_NAMES[isWhole ? "int" : issue.expected] ?? issue.expected}`;
    }
    case "invalid_value":
      return `must be one of: ${issue.values.map(String).join(", ")}`;
    case "too_small":
      if (unit && issue.minimum === 1) return "must not be empty";
      return `must ${unit ? "have" : "be"} ${issue.inclusive === false ? "more than" : "at least"} ${issue.minimum}${unit}`;
    case "too_big":
      return `must ${unit ? "have" : "be"} at most ${issue.maximum}${unit}`;
    default:
      return undefined;
  }
}

function fieldName(path: PropertyKey[]): string {
  return (
    path
      .map((step, at) => (typeof step === "number" ? `[${step}]` : `${at > 0 ? "." : ""}${String(step)}`))
      .join("") || "body"
  );
}

/** Text that PostgreSQL cannot store, or that has no UTF-8 form. */
function findBrokenText(value: unknown, path: PropertyKey[]): FieldProblem[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => findBrokenText(item, [...path, at]));
  if (isRecord(value))
    return Object.entries(value).flatMap(([name, item]) => findBrokenText(item, [...path, name]));
  if (typeof value !== "string") return [];
  if (value.includes("\0"))
    return [
      { field: fieldName(path), message: "holds a NUL character; remove it, or save the text as UTF-8" },
    ];
  return value.isWellFormed()
    ? []
    : [{ field: fieldName(path), message: "holds half of a surrogate pair; send whole characters" }];
}

/** Reads input leniently, then checks it strictly. The refusal names every bad field at once. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const value = readLeniently(schema, input);
  const result = schema.safeParse(value, { error: describeIssue });
  const issues = (result.error?.issues ?? []).map(({ path, message }) => ({
    field: fieldName(path),
    message,
  }));
  const problems = new Map<string, FieldProblem>();
  for (const problem of [...findBrokenText(value, []), ...issues]) {
    if (!problems.has(problem.field)) problems.set(problem.field, problem);
  }
  if (!result.success || problems.size > 0)
    throw invalidFields([...problems.values()].slice(0, MAX_PROBLEMS));
  return result.data;
}

/** A parameter repeated with different values becomes a list, which a single-valued field refuses. */
export function readQuery(parameters: URLSearchParams): Record<string, string | string[]> {
  const entries = [...new Set(parameters.keys())].map((name) => {
    const [first = "", ...others] = new Set(parameters.getAll(name));
    return [name, others.length > 0 ? [first, ...others] : first] as const;
  });
  return Object.fromEntries(entries);
}
