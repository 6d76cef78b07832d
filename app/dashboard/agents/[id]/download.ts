/** `name` must not hold a user's text. */
export function download(body: BodyInit, name: string, mediaType: string): Response {
  return new Response(body, {
    headers: {
      "content-type": `${mediaType}; charset=utf-8`,
      "content-disposition": `attachment; filename="${name}"`,
      "cache-control": "private, no-store",
    },
  });
}
