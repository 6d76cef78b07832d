/** For documents that are the same for every reader, and that a shared cache may keep for a few minutes. */
export function textResponse(mediaType: string, text: string): Response {
  return new Response(text, {
    headers: { "content-type": `${mediaType}; charset=utf-8`, "cache-control": "public, max-age=300" },
  });
}
