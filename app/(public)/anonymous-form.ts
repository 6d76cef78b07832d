import { headers } from "next/headers";
import type { FormProblem } from "@/app/components/field";
import { counted } from "@/app/components/figures";
import { clientAddress } from "@/lib/platform/client-address";
import { MINUTE_MS } from "@/lib/platform/clock";
import { currentContext } from "@/lib/platform/current-context";
import { isRefusal, Refusal } from "@/lib/platform/errors";
import { countRequest } from "@/lib/platform/rate-limit";

/** Counts one of `what` against the visitor's address, and returns that address. */
export async function admitVisitor(what: "checks" | "reports", perHour: number): Promise<string> {
  const ctx = currentContext();
  const address = clientAddress(ctx, await headers());
  const { allowed, resetAtMs } = await countRequest(ctx, {
    name: `visitor-${what}`,
    id: address,
    limit: perHour,
  });
  if (allowed) return address;
  const minutes = Math.max(1, Math.ceil((resetAtMs - ctx.clock.now().getTime()) / MINUTE_MS));
  throw new Refusal("rate_limited", `Your address has used its ${perHour} ${what} for this hour.`, {
    hint: `Try again in ${counted(minutes, "minute")}.`,
  });
}

/** A refusal is for the visitor to read. Anything else is a fault, and is thrown on. */
export function problemOf(error: unknown): FormProblem {
  if (!isRefusal(error)) throw error;
  return { message: error.message, hint: error.options.hint, details: error.options.details };
}
