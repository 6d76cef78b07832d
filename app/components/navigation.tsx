import type { ReactElement } from "react";
import { formatCount } from "./figures";
import { NavLink } from "./nav-link";

export type NavItem = { href: string; label: string; count?: number };
type Props = { label: string; items: NavItem[] };

function Links({ items }: { items: NavItem[] }): ReactElement[] {
  return items.map(({ href, label, count }) => (
    <NavLink key={href} href={href} exact={items.some((other) => other.href.startsWith(`${href}/`))}>
      {label} {count !== undefined && <span className="count">{formatCount(count)}</span>}
    </NavLink>
  ));
}

/** Each tab is a page of its own. The current one is found by its path, so a layout can hold them. */
export function Tabs({ label, items }: Props): ReactElement {
  return (
    <nav className="tabs" aria-label={label}>
      <Links items={items} />
    </nav>
  );
}

/** The first child of a `.with-side`. */
export function SideNav({ label, items }: Props): ReactElement {
  return (
    <nav className="side-nav" aria-label={label}>
      <Links items={items} />
    </nav>
  );
}
