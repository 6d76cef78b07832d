import { after } from "next/server";
import { backgroundSettled } from "@/lib/platform/background";
import { currentContext } from "@/lib/platform/current-context";

/** Vercel freezes an instance once it has answered, so what a request leaves behind must be announced. */
export function finishAfterResponse(): void {
  after(() => backgroundSettled(currentContext()));
}
