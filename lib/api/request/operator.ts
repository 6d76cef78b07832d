import { type OperatorAct, TOKEN_ACTOR } from "@/lib/platform/operator-log";

export function tokenAct(reason: string): OperatorAct {
  return { actor: TOKEN_ACTOR, reason };
}
