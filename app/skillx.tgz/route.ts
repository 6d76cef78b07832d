import { currentContext } from "@/lib/platform/current-context";
import { packSkillx } from "@/server/skillx-package";

export const dynamic = "force-dynamic";

let tarball: Uint8Array | undefined;

/** What `npx <site>/skillx.tgz` runs. */
export async function GET(): Promise<Response> {
  tarball ??= await packSkillx(currentContext().settings.SITE_URL);
  return new Response(new Uint8Array(tarball), {
    headers: { "content-type": "application/gzip", "cache-control": "public, max-age=300" },
  });
}
