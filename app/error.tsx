"use client";

import type { ReactElement } from "react";
import { Button, ButtonLink } from "./components/button";
import { PageHeader } from "./components/page-header";

export default function PageFailure({ error }: { error: { digest?: string } }): ReactElement {
  return (
    <div className="stack measure">
      <title>This page failed</title>
      <PageHeader eyebrow="Error" title="This page could not be shown">
        Try again in a moment. If you were buying or paying, look at your dashboard before you repeat it.
      </PageHeader>
      <div className="row">
        <Button variant="primary" onClick={(): void => location.reload()}>
          Try again
        </Button>
        <ButtonLink href="/">Go to the home page</ButtonLink>
      </div>
      {error.digest && (
        <p className="soft small">
          If it goes on, give the operator this reference from the log: <code>{error.digest}</code>
        </p>
      )}
    </div>
  );
}
