import type { ReactElement } from "react";
import { Button } from "../components/button";
import { endSession } from "./actions";

export function SignOutButton(): ReactElement {
  return (
    <form action={endSession}>
      <Button>Sign out</Button>
    </form>
  );
}
