import { type Bench, SIZES } from "../bench";
import { contentCalls, detailCalls, listCalls, searchCalls } from "../calls";
import { overHttp, takeTurns } from "../load";
import { printFigures, printHeading } from "../report";

/** It has no target. It runs first, while PostgreSQL's buffers are still nearly empty. */
export async function justStarted(bench: Bench): Promise<void> {
  printHeading(`The first seconds after a start at ${SIZES.full} skills, one client`);
  const exchange = await bench.exchange(SIZES.full);
  const client = { port: exchange.port, clients: 1 };
  const workloads = {
    detail: overHttp({ ...client, next: detailCalls(exchange) }),
    content: overHttp({ ...client, next: contentCalls(exchange) }),
    list: overHttp({ ...client, next: listCalls() }),
    search: overHttp({ ...client, next: searchCalls(exchange) }),
  };
  printFigures(await takeTurns(workloads, { warmUpSeconds: 0, rounds: 1, roundSeconds: 1 }));
}
