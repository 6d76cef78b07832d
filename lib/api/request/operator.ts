import type { OperatorAct } from "@/lib/platform/operator-log";

/** The token names no person, so its actions are logged under one name. */
export function tokenAct(reason: string): OperatorAct {
  return { actor: "operator", reason };
}
