export type Call = { method: "GET" | "POST"; url: string; headers?: Record<string, string>; body?: unknown };
/** `body` is the parsed JSON, or null where the answer is something else. */
export type Reply = { status: number; body: unknown };

/** Redirects are not followed, so a key or token goes only to the address that it was meant for. */
export async function send({ method, url, headers, body }: Call): Promise<Reply> {
  const response = await fetch(url, {
    method,
    headers: body === undefined ? headers : { ...headers, "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    redirect: "manual",
  });
  return { status: response.status, body: await response.json().catch(() => null) };
}
