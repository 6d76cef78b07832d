import { z } from "zod";
import type { DeliveryHistory } from "@/lib/events/webhooks/history";
import { DeliveryStatus } from "@/lib/platform/generated/enums";
import { timestamp } from "./fields";

const attemptWire = z.object({
  started_at: timestamp,
  duration_ms: z.int(),
  http_status: z.int().nullable(),
  problem: z.string().nullable().describe("Null if the receiver accepted the event."),
});

export const deliveryWire = z.object({
  status: z.enum(DeliveryStatus),
  next_attempt_at: timestamp.nullable(),
  attempts: z.array(attemptWire).describe("The latest, newest first."),
});

export function presentDelivery({ status, dueAt, attempts }: DeliveryHistory): z.output<typeof deliveryWire> {
  return {
    status,
    next_attempt_at: status === "pending" ? dueAt.toISOString() : null,
    attempts: attempts.map(({ startedAt, durationMs, httpStatus, problem }) => ({
      started_at: startedAt.toISOString(),
      duration_ms: durationMs,
      http_status: httpStatus,
      problem,
    })),
  };
}
