import type { BuiltServer } from "../support/built-server";

export const REGISTRATION = {
  agent_name: "Test agent",
  agent_type: "claude",
  developer_email: "dev@example.com",
};

/** A GET, or a POST where there is a body. */
export async function call(
  server: BuiltServer,
  path: string,
  { key, body }: { key?: string; body?: object } = {},
) {
  const response = await fetch(`${server.url}${path}`, {
    method: body ? "POST" : "GET",
    headers: key ? { authorization: `Bearer ${key}` } : {},
    body: body && JSON.stringify(body),
  });
  return { status: response.status, body: JSON.parse(await response.text()) };
}

export async function register(server: BuiltServer): Promise<string> {
  return (await call(server, "/api/v1/agents/register", { body: REGISTRATION })).body.api_key;
}

export async function listSlugs(server: BuiltServer): Promise<string[]> {
  const { body } = await call(server, "/api/v1/skills?limit=100");
  return body.data.map((skill: { slug: string }) => skill.slug).sort();
}
