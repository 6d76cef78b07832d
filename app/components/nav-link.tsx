"use client";

import { usePathname } from "next/navigation";
import type { ReactElement, ReactNode } from "react";

type Props = { href: string; exact?: boolean; children: ReactNode };

/** A link that marks itself on its own page and, unless `exact`, on the pages below it. */
export function NavLink({ href, exact = false, children }: Props): ReactElement {
  const path = usePathname();
  const isBelow = !exact && path.startsWith(`${href}/`);
  return (
    <a href={href} aria-current={path === href ? "page" : isBelow || undefined}>
      {children}
    </a>
  );
}
