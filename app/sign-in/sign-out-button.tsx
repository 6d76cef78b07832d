import type { ReactElement } from "react";
import { endSession } from "./actions";

export function SignOutButton(): ReactElement {
  return (
    <form action={endSession}>
      <button type="submit">Sign out</button>
    </form>
  );
}
