import type { ReactElement } from "react";
import { Notice } from "@/app/components/notice";
import type { FieldProblem } from "@/lib/platform/errors";

export function IgnoredParameters({ ignored }: { ignored: FieldProblem[] }): ReactElement | null {
  if (ignored.length === 0) return null;
  return (
    <Notice tone="warn" title="Part of this address was ignored">
      <ul>
        {ignored.map(({ field, message }) => (
          <li key={field}>
            <code>{field}</code> {message}.
          </li>
        ))}
      </ul>
    </Notice>
  );
}
