/** What a fault may cause while it lasts: 503s, or broken connections to one instance. */
export type Excuse = "database" | "stripe" | `instance ${number}`;
export type Observer = ReturnType<typeof createObserver>;

type Request = {
  method: string;
  path: string;
  headers?: Record<string, string>;
  body?: unknown;
  needsStripe?: boolean;
};

/** Above the longest wait that the exchange allows itself: two attempts at Stripe, of 15 seconds each. */
const HANG_MS = 45_000;

/** Sends the load's requests, and notes every answer that no fault excuses. */
export function createObserver(urls: string[]) {
  const problems: string[] = [];
  const answers: Record<string, number> = {};
  const outages: { excuse: Excuse; endedAt: number }[] = [];
  let slowestMs = 0;

  function judge(
    status: number | "no connection" | "hang",
    instance: number,
    request: Request,
    sentAt: number,
  ) {
    const isExcused = (excuse: Excuse) =>
      outages.some((outage) => outage.excuse === excuse && outage.endedAt >= sentAt);
    if (status === 503)
      return (
        isExcused("database") ||
        isExcused(`instance ${instance}`) ||
        (request.needsStripe && isExcused("stripe"))
      );
    return status === "no connection" ? isExcused(`instance ${instance}`) : status === 200;
  }

  /** The body of a 200, or null. */
  async function send(instance: number, request: Request) {
    const { method, path, headers, body } = request;
    const [sentAt, signal] = [performance.now(), AbortSignal.timeout(HANG_MS)];
    const answer = await fetch(urls[instance] + path, { method, headers, body: JSON.stringify(body), signal })
      .then(async (response) => ({
        status: response.status,
        text: await response.text(),
        wait: response.headers.get("retry-after"),
      }))
      .catch((error: Error) => ({
        status: signal.aborted ? ("hang" as const) : ("no connection" as const),
        text: String(error.cause),
        wait: null,
      }));
    answers[answer.status] = (answers[answer.status] ?? 0) + 1;
    slowestMs = Math.max(slowestMs, performance.now() - sentAt);
    if (!judge(answer.status, instance, request, sentAt) || (answer.status === 503 && !answer.wait))
      problems.push(
        `${method} ${path} on instance ${instance}: ${answer.status} ${answer.text.slice(0, 200)}`,
      );
    return answer.status === 200 ? JSON.parse(answer.text) : null;
  }

  return {
    send,
    problems,
    answers,
    slowestMs: () => slowestMs,
    async excusing(excuse: Excuse | null, fault: () => Promise<void>) {
      const outage = excuse && { excuse, endedAt: Infinity };
      if (outage) outages.push(outage);
      await fault();
      if (outage) outage.endedAt = performance.now();
    },
  };
}
