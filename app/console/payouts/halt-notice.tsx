import type { ReactElement } from "react";
import { Time } from "@/app/components/figures";
import { Notice } from "@/app/components/notice";
import type { PayoutHalt } from "@/lib/platform/generated/client";
import { Words } from "../page-parts";
import { consolePath } from "../paths";

export function HaltNotice({ halt }: { halt: PayoutHalt | null }): ReactElement | null {
  if (!halt) return null;
  return (
    <Notice tone="danger" title="Payouts are halted">
      <Words>{halt.reason}</Words>
      No transfer has been sent since <Time at={halt.createdAt} withTime />. Mend what{" "}
      <a href={consolePath("revenue")}>the audit</a> finds, then{" "}
      <a href={consolePath("jobs")}>run the diagnostics job</a>: a clean audit resumes them.
    </Notice>
  );
}
