import type { ReactElement } from "react";
import { PageHeader } from "@/app/components/page-header";

export default function NotInConsole(): ReactElement {
  return (
    <PageHeader eyebrow="404" title="There is no such record">
      Check the id or page number in the address, or find the record in one of the console’s lists.
    </PageHeader>
  );
}
