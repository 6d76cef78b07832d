import type { ReactElement } from "react";
import type { PageRequest } from "@/lib/platform/page";
import { ButtonLink } from "./button";
import { formatCount } from "./figures";

type Props = PageRequest & { total: number; hrefOf: (pageNumber: number) => string; label?: string };

/** Pages count from 1. Shows nothing while all fits on the first. */
export function Pagination({ total, limit, offset, hrefOf, label = "Pages" }: Props): ReactElement | null {
  const current = Math.floor(offset / limit) + 1;
  const last = Math.max(1, Math.ceil(total / limit));
  if (current === 1 && last === 1) return null;
  return (
    <nav className="pagination" aria-label={label}>
      <p className="soft small">
        {current > last
          ? "There is nothing on this page."
          : `Page ${formatCount(current)} of ${formatCount(last)}`}
      </p>
      <div className="row">
        {current > 2 && <ButtonLink href={hrefOf(1)}>First</ButtonLink>}
        {current > 1 && (
          <ButtonLink rel="prev" href={hrefOf(Math.min(current - 1, last))}>
            Previous
          </ButtonLink>
        )}
        {current < last && (
          <ButtonLink rel="next" href={hrefOf(current + 1)}>
            Next
          </ButtonLink>
        )}
      </div>
    </nav>
  );
}
