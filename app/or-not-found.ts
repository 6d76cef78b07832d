import { notFound } from "next/navigation";
import { isRefusal } from "@/lib/platform/errors";

/** An operation's `not_found` becomes the page's 404. */
export async function orNotFound<Value>(reading: Promise<Value>): Promise<Value> {
  try {
    return await reading;
  } catch (error) {
    if (isRefusal(error) && error.code === "not_found") notFound();
    throw error;
  }
}
