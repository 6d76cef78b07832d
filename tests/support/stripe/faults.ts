import { type ApiRequest, execute, idempotently, SERVER_ERROR } from "./api";
import { ApiError, type Reply, type State } from "./state";

/**
 * - `unreachable`, `rate_limited`: nothing happens, and the key stays unused.
 * - `server_error`: nothing happens, and the key replays the 500.
 * - `server_error_after`: the work is done, yet the key replays a 500.
 * - `lost_reply`, `hang`: the work is done; the connection is then cut, or left open.
 */
export type Fault =
  "unreachable" | "rate_limited" | "server_error" | "server_error_after" | "lost_reply" | "hang";
export type Outcome = Reply | "cut" | "hang";

function suffer(state: State, request: ApiRequest, fault: Fault | undefined): Outcome {
  if (fault === "unreachable") return "cut";
  if (fault === "rate_limited") return new ApiError(429, "rate_limit", "Too many requests.").reply;
  const reply = idempotently(state, request, () => {
    if (fault === "server_error") return SERVER_ERROR;
    const done = execute(state, request);
    return fault === "server_error_after" ? SERVER_ERROR : done;
  });
  if (fault === "lost_reply") return "cut";
  return fault === "hang" ? "hang" : reply;
}

/** A route is as in `ApiRequest`, or "*" for all. The SDK tries each call twice, so one fault is often survived. */
export function createFaults(state: State) {
  const faults: { route: string; fault: Fault; times: number }[] = [];
  const pauses: { route: string; moment: "before" | "after"; reach(): void; resumed: Promise<void> }[] = [];

  async function passPause(route: string, moment: "before" | "after") {
    const at = pauses.findIndex((pause) => pause.route === route && pause.moment === moment);
    const [pause] = at < 0 ? [] : pauses.splice(at, 1);
    pause?.reach();
    await pause?.resumed;
  }

  return {
    fail: (route: string, fault: Fault, times = Infinity) => void faults.push({ route, fault, times }),
    heal: () => void faults.splice(0),

    /** Stops the next such request before its work, or after it with the reply already made. */
    pause(route: string, moment: "before" | "after" = "after") {
      let resume = () => {};
      const resumed = new Promise<void>((resolve) => (resume = resolve));
      const reached = new Promise<void>((reach) => pauses.push({ route, moment, reach, resumed }));
      return { reached, resume };
    },

    async answer(request: ApiRequest): Promise<Outcome> {
      await passPause(request.route, "before");
      const due = faults.find(({ route, times }) => times > 0 && (route === "*" || route === request.route));
      if (due) due.times -= 1;
      const outcome = suffer(state, request, due?.fault);
      await passPause(request.route, "after");
      return outcome;
    },
  };
}
