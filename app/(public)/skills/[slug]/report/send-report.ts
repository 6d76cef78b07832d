"use server";

import { z } from "zod";
import { admitVisitor } from "@/app/(public)/admit-visitor";
import type { FormProblem } from "@/app/components/field";
import { problemOf } from "@/app/form-state";
import { parseInput } from "@/lib/api/request/parse-input";
import { reasonInput } from "@/lib/api/wire/fields";
import { reportSkill } from "@/lib/oversight/reports";
import { currentContext } from "@/lib/platform/current-context";

export type ReportState = { sent?: true; reason?: string; problem?: FormProblem };

const REPORTS_PER_HOUR = 20;
const reportInput = z.object({ slug: z.string(), reason: reasonInput });

export async function sendReport(_previous: ReportState, form: FormData): Promise<ReportState> {
  const typed = form.get("reason");
  try {
    const report = parseInput(reportInput, Object.fromEntries(form));
    const address = await admitVisitor("reports", REPORTS_PER_HOUR);
    await reportSkill(currentContext(), { ...report, by: { address } });
    return { sent: true };
  } catch (error) {
    return { reason: typeof typed === "string" ? typed : "", problem: problemOf(error) };
  }
}
