"use client";

import { type ReactElement, useActionState } from "react";
import { Button } from "@/app/components/button";
import { FormError, HiddenFields, TextAreaField } from "@/app/components/field";
import { Notice } from "@/app/components/notice";
import { sendReport } from "./send-report";

export function ReportForm({ slug }: { slug: string }): ReactElement {
  const [{ sent, reason, problem }, action, isSending] = useActionState(sendReport, {});
  if (sent)
    return (
      <Notice tone="good" title="Report sent">
        Thank you. It is now in the operator’s queue.
      </Notice>
    );
  return (
    <form action={action} className="stack">
      <FormError problem={problem} />
      <HiddenFields values={{ slug }} />
      <TextAreaField
        label="What is wrong?"
        hint="Name the file and line if you can."
        name="reason"
        rows={6}
        required
        defaultValue={reason}
      />
      <Button variant="primary" disabled={isSending}>
        Send report
      </Button>
    </form>
  );
}
