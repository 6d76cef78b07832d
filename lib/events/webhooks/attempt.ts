import type { Context } from "@/lib/platform/context";
import type { Event, EventStream } from "@/lib/platform/generated/client";
import { guardedRequest, OutboundFailure } from "@/lib/platform/outbound";
import { envelopeOf } from "../inbox";
import { ATTEMPT_TIMEOUT_MS, pauseMs } from "./schedule";
import { signedHeaders } from "./secret";

/** `problem` is null if the receiver accepted the event. */
type Answer = { httpStatus: number | null; problem: string | null; pauseMs: number };
export type Attempt = Answer & { startedAt: Date; durationMs: number };

function problemWith(status: number): string | null {
  if (status >= 200 && status < 300) return null;
  const isRedirect = status >= 300 && status < 400;
  return `The receiver answered ${status}.${isRedirect ? " Redirects are not followed: set the final URL." : ""}`;
}

function unanswered(problem: string): Answer {
  return { httpStatus: null, problem, pauseMs: 0 };
}

async function post(ctx: Context, stream: EventStream, event: Event): Promise<Answer> {
  const body = JSON.stringify(envelopeOf(event));
  const signature = signedHeaders(ctx, stream, event.id, body);
  if (!signature) return unanswered("The exchange can no longer read the webhook secret: rotate it.");
  try {
    const { status, headers } = await guardedRequest(ctx, {
      url: stream.webhookUrl ?? "",
      method: "POST",
      headers: { "content-type": "application/json", ...signature },
      body,
      timeoutMs: ATTEMPT_TIMEOUT_MS,
      allowPrivate: ctx.settings.WEBHOOK_ALLOW_PRIVATE,
    });
    return {
      httpStatus: status,
      problem: problemWith(status),
      pauseMs: pauseMs(status, headers["retry-after"], ctx.clock.now()),
    };
  } catch (error) {
    if (!(error instanceof OutboundFailure)) throw error;
    return unanswered(`The request ${error.message}.`);
  }
}

/** Sends an event once. It rejects only if `ctx.signal` cut it short. */
export async function attemptDelivery(ctx: Context, stream: EventStream, event: Event): Promise<Attempt> {
  const [startedAt, startMs] = [ctx.clock.now(), performance.now()];
  const answer = await post(ctx, stream, event);
  return { ...answer, startedAt, durationMs: Math.round(performance.now() - startMs) };
}
