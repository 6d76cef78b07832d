"use client";

import { type ReactElement, useEffect, useState } from "react";

const SHOWN_MS = 2000;

/** Browsers offer the clipboard only to HTTPS and localhost. Elsewhere the text beside the button is selected. */
async function copy(text: string, button: HTMLElement): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
    return "Selected";
  }
}

/** Goes right after the text that it copies. `what` completes its name for a screen reader. */
export function CopyButton({ text, what }: { text: string; what: string }): ReactElement {
  const [outcome, setOutcome] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(null), SHOWN_MS);
    return (): void => clearTimeout(timer);
  }, [outcome]);

  return (
    <button
      type="button"
      className="button copy needs-script"
      data-small
      aria-live="polite"
      onClick={(event): void => void copy(text, event.currentTarget).then(setOutcome)}
    >
      {outcome ?? "Copy"}
      <span className="visually-hidden"> {what}</span>
    </button>
  );
}
