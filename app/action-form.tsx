"use client";

import { type ReactElement, type ReactNode, useActionState } from "react";
import type { FormAction } from "./form-state";

type Props = { action: FormAction; submit: string; hidden?: Record<string, string>; children?: ReactNode };

/** A form that shows its server action's answer, with or without JavaScript. Next refuses posts from other origins. */
export function ActionForm({ action, submit, hidden = {}, children }: Props): ReactElement {
  const [state, send, isPending] = useActionState(action, {});
  return (
    <form action={send}>
      {Object.entries(hidden).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      <button type="submit" disabled={isPending}>
        {submit}
      </button>
      {state.problem && <p role="alert">{state.problem}</p>}
      <div role="status">
        {state.done && <p>{state.done}</p>}
        {state.secret && <code>{state.secret}</code>}
      </div>
    </form>
  );
}
