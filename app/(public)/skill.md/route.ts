import { currentContext } from "@/lib/platform/current-context";
import { textResponse } from "../text-response";
import { exchangeSkill } from "./exchange-skill";

export const dynamic = "force-dynamic";

export function GET(): Response {
  return textResponse("text/markdown", exchangeSkill(currentContext()));
}
