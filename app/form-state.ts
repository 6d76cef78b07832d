import { isRefusal } from "@/lib/platform/errors";

/** What a form shows after it was sent. `secret` is shown this once, and so never goes into a URL. */
export type FormState = { problem?: string; done?: string; secret?: string };
export type FormAction = (previous: FormState, form: FormData) => Promise<FormState>;

export function fieldOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === "string" ? value.trim() : "";
}

/** Turns a refusal into the form's message. Faults and redirects pass through. */
export async function showingRefusal(work: () => Promise<FormState>): Promise<FormState> {
  try {
    return await work();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const { hint, details } = error.options;
    return { problem: details || !hint ? error.message : `${error.message} ${hint}` };
  }
}
