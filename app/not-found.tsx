import type { Metadata } from "next";
import type { ReactElement } from "react";
import { PageHeader } from "./components/page-header";
import { SearchForm } from "./components/search-form";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound(): ReactElement {
  return (
    <div className="stack measure">
      <PageHeader eyebrow="404" title="There is nothing at this address">
        The link may be mistyped, or what it led to has been unlisted or withdrawn.
      </PageHeader>
      <SearchForm />
      <p>
        Or <a href="/skills">browse all skills</a>.
      </p>
    </div>
  );
}
