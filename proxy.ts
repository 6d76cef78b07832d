import { type NextRequest, NextResponse } from "next/server";
import { isMissing } from "@/app/(public)/is-missing";
import { contentSecurityPolicy } from "@/app/content-security-policy";
import { currentContext } from "@/lib/platform/current-context";

const POLICY_HEADER = "content-security-policy";
const NO_ROUTE = "/not-found";

/** Gives every page its own nonce. Next reads it from the request's header and puts it on its scripts. */
export async function proxy(request: NextRequest): Promise<NextResponse> {
  const ctx = currentContext();
  const nonce = Buffer.from(crypto.getRandomValues(new Uint8Array(18))).toString("base64");
  const policy = contentSecurityPolicy(nonce, ctx.settings);
  const headers = new Headers(request.headers);
  headers.set(POLICY_HEADER, policy);
  const response =
    request.method === "GET" && (await isMissing(ctx, request.nextUrl.pathname))
      ? NextResponse.rewrite(new URL(NO_ROUTE, request.url), { request: { headers } })
      : NextResponse.next({ request: { headers } });
  response.headers.set(POLICY_HEADER, policy);
  return response;
}

export const config = { matcher: "/((?!api/|api$|_next/static/).*)" };
