import { handleApiRequest } from "@/lib/api/handler";
import { currentContext } from "@/lib/platform/current-context";
import { finishAfterResponse } from "../../after-response";

export const dynamic = "force-dynamic";

// Every method comes here, so that the endpoint table also answers 404 and 405 in JSON.
function handle(request: Request): Promise<Response> {
  finishAfterResponse();
  return handleApiRequest(request, currentContext());
}

export {
  handle as DELETE,
  handle as GET,
  handle as HEAD,
  handle as OPTIONS,
  handle as PATCH,
  handle as POST,
  handle as PUT,
};
