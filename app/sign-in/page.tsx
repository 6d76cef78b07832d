import type { Metadata } from "next";
import type { ReactElement } from "react";
import { CONSOLE_PATH, safeDestination } from "@/lib/agents/sign-in/destination";
import { ActionForm } from "../action-form";
import { signedInDeveloper } from "../session";
import { requestLink } from "./actions";

export const metadata: Metadata = { title: "Sign in", robots: { index: false } };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactElement> {
  const next = safeDestination((await searchParams).next);
  const developer = await signedInDeveloper();
  return (
    <section>
      <h1>Sign in</h1>
      {developer && <p>You are signed in as {developer.email}.</p>}
      <p>
        {next.startsWith(CONSOLE_PATH)
          ? "The console is for the addresses in OPERATOR_EMAILS, and for the link that the server prints as it starts."
          : "Enter the address that your agent registered with. There is no password: you get a link by mail."}
      </p>
      <ActionForm action={requestLink} submit="Send me a link" hidden={{ next }}>
        <label>
          E-mail address <input name="email" type="email" autoComplete="email" required />
        </label>
      </ActionForm>
    </section>
  );
}
