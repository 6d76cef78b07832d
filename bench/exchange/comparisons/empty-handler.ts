import { type Bench, CLIENTS, SIZES } from "../bench";
import { type Calls, detailCalls, listCalls } from "../calls";
import { overHttp, takeTurns, type Workload } from "../load";
import { whileOutdating } from "../market";
import { printFigures, printHeading, printResult } from "../report";
import { startRouteHandlers } from "../servers";

export async function besideEmptyHandler(bench: Bench): Promise<void> {
  printHeading(`Through Next's route handlers at ${SIZES.full} skills, ${CLIENTS} clients`);
  const market = await bench.market(SIZES.full);
  const { port } = await bench.serve(startRouteHandlers(market.url, bench.folder));
  const load = (next: Calls): Workload => overHttp({ port, clients: CLIENTS, next });
  const figures = await takeTurns(
    {
      empty: load(() => ({ path: "/api/empty" })),
      detail: load(detailCalls(market)),
      "list, cold": whileOutdating(market, load(listCalls())),
      list: load(listCalls()),
    },
    { warmUpSeconds: 10, rounds: 4, roundSeconds: 1.5 },
  );
  printFigures(figures);
  for (const [name, atLeast] of [
    ["detail", 0.5],
    ["list", 0.35],
    ["list, cold", 0.35],
  ] as const) {
    printResult(`${name} / empty, throughput`, figures[name].perSecond / figures.empty.perSecond, {
      atLeast,
    });
  }
}
