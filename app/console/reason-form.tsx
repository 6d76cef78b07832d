import type { ComponentProps, ReactElement } from "react";
import { ActionForm, Check, TextArea } from "@/app/action-form";

type Props = ComponentProps<typeof ActionForm> & {
  /** What each value of `decision` does. None is chosen beforehand. */
  decisions?: Record<string, string>;
  /** Who reads the reason, beside the log. */
  readBy?: string;
};

export function ReasonForm({ decisions, readBy, children, ...form }: Props): ReactElement {
  return (
    <ActionForm {...form}>
      {children}
      {decisions && (
        <fieldset className="stack-s console-decisions">
          <legend className="visually-hidden">Decision</legend>
          {Object.entries(decisions).map(([value, label]) => (
            <Check key={value} type="radio" name="decision" required {...{ value, label }} />
          ))}
        </fieldset>
      )}
      <TextArea
        name="reason"
        label="Reason"
        rows={2}
        required
        hint={readBy ? `Logged, and shown to ${readBy}.` : "Logged with your name."}
      />
    </ActionForm>
  );
}
