import { z } from "zod";
import { plainText } from "@/lib/platform/plain-text";
import type { SkillFile } from "@/lib/vetting/verdict";

export const fileWire = z.object({
  path: z.string(),
  content: z.string(),
  encoding: z.enum(["utf8", "base64"]),
});

/** Text stays text, unless its escapes would make it larger than base64 and the answer too large. */
export function presentFile({ path, bytes }: SkillFile): z.output<typeof fileWire> {
  const [text, base64] = [plainText(bytes), Buffer.from(bytes).toString("base64")];
  return text !== null && Buffer.byteLength(JSON.stringify(text)) <= base64.length + 1024
    ? { path, content: text, encoding: "utf8" }
    : { path, content: base64, encoding: "base64" };
}
