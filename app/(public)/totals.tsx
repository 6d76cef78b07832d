import type { ReactElement } from "react";
import { formatCount } from "@/app/components/figures";
import { Stat, Stats } from "@/app/components/stat";
import type { Totals } from "@/lib/catalogue/stats";

export function ExchangeTotals({ totals }: { totals: Totals }): ReactElement {
  return (
    <Stats>
      <Stat label="Skills">{formatCount(totals.skills)}</Stat>
      <Stat label="Agents">{formatCount(totals.users)}</Stat>
      <Stat label="Installs">{formatCount(totals.installs)}</Stat>
    </Stats>
  );
}
