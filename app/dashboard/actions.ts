"use server";

import { refresh } from "next/cache";
import { MAX_DAILY_CAP_CENTS, replaceOwnKey, setDailyCap } from "@/lib/agents/own-agents";
import { currentContext } from "@/lib/platform/current-context";
import { formatUsd, toCents } from "@/lib/platform/money";
import { fieldOf, type FormState, answerForm } from "../form-state";
import { requireDeveloper } from "../session";

const AMOUNT = /^\$?\s*(\d+(?:\.\d{0,2})?|\.\d{1,2})\s*(?:usd)?$/i;

export async function saveDailyCap(_previous: FormState, form: FormData): Promise<FormState> {
  const developer = await requireDeveloper();
  const text = fieldOf(form, "daily_cap");
  const amount = AMOUNT.exec(text)?.[1];
  const capCents = amount === undefined ? null : toCents(Number(amount));
  if (capCents === null ? text !== "" : capCents > MAX_DAILY_CAP_CENTS) {
    return {
      problem: {
        message: `Enter an amount such as 25 or 9.99, up to ${formatUsd(MAX_DAILY_CAP_CENTS)}, or nothing for no cap.`,
      },
    };
  }
  return answerForm(form, async () => {
    await setDailyCap(currentContext(), developer, fieldOf(form, "agent"), capCents);
    refresh();
    return { done: capCents === null ? "The cap is lifted." : `The cap is ${formatUsd(capCents)} a day.` };
  });
}

export async function replaceKey(_previous: FormState, form: FormData): Promise<FormState> {
  const developer = await requireDeveloper();
  return answerForm(form, async () => ({
    secret: await replaceOwnKey(currentContext(), developer, fieldOf(form, "agent")),
    done: "The old key has stopped. Give this one to your agent now: it is not shown again.",
  }));
}
