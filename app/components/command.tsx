import type { ReactElement } from "react";
import { CopyButton } from "./copy-button";

/** Text to be copied whole: a command, a key, a link. */
export function Command({ text, what = "command" }: { text: string; what?: string }): ReactElement {
  return (
    <div className="command">
      <pre>
        <code>{text}</code>
      </pre>
      <CopyButton text={text} what={what} />
    </div>
  );
}
