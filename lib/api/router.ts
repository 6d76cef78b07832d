import { Refusal } from "@/lib/platform/errors";
import type { Endpoint } from "./endpoint";

export type Route = { endpoint: Endpoint; params: Record<string, string> };
export type Router = (method: string, pathname: string) => Route | Refusal;

const isParameter = (segment: string): boolean => segment.startsWith("{");

/** Null for a path that could name nothing. */
function segmentsOf(pathname: string): string[] | null {
  try {
    const segments = pathname.split("/").filter(Boolean).map(decodeURIComponent);
    return segments.some((segment) => segment.includes("\0")) ? null : segments;
  } catch {
    return null;
  }
}

export function createRouter(endpoints: Endpoint[]): Router {
  const patterns = endpoints.map((endpoint) => {
    const pattern = endpoint.path.split("/").filter(Boolean);
    return { endpoint, pattern, parameters: pattern.filter(isParameter).length };
  });

  return (method, pathname) => {
    const segments = segmentsOf(pathname) ?? [];
    const fitting = patterns.filter(
      ({ pattern }) =>
        pattern.length === segments.length &&
        pattern.every((part, at) => isParameter(part) || part === segments[at]),
    );
    // A literal word wins over a parameter: /skills/submit is never the skill "submit".
    const fewest = Math.min(...fitting.map(({ parameters }) => parameters));
    const matches = fitting.filter(({ parameters }) => parameters === fewest);
    if (matches.length === 0) {
      return new Refusal("not_found", "There is no such route.", {
        hint: "GET /api/v1/manifest lists the routes.",
      });
    }

    const match = matches.find(({ endpoint }) => endpoint.method === (method === "HEAD" ? "GET" : method));
    if (!match) {
      const allow = matches.map(({ endpoint }) => endpoint.method).join(", ");
      return new Refusal("method_not_allowed", `This route does not take ${method}.`, {
        hint: `Use ${allow}.`,
        headers: { allow },
      });
    }
    const params = match.pattern.flatMap((part, at) =>
      isParameter(part) ? [[part.slice(1, -1), segments[at] ?? ""] as const] : [],
    );
    return { endpoint: match.endpoint, params: Object.fromEntries(params) };
  };
}
