import { after } from "next/server";
import { deliverJustQueued } from "@/lib/events/webhooks/deliver-due";
import { backgroundSettled } from "@/lib/platform/background";
import { currentContext } from "@/lib/platform/current-context";

/** Vercel freezes an instance once it has answered, so what a request leaves behind must be announced. */
export function finishAfterResponse(): void {
  after(() => deliverJustQueued(currentContext()));
  after(() => backgroundSettled(currentContext()));
}
