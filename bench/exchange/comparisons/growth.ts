import { type Bench, SIZES } from "../bench";
import {
  type Calls,
  detailCalls,
  earningsCalls,
  lastPageCalls,
  listCalls,
  purchaseCall,
  submitCalls,
} from "../calls";
import { overHttp, takeTurns, type Workload } from "../load";
import type { Market } from "../market";
import { ordersFromManySellers } from "../orders";
import { printFigures, printHeading, printResult } from "../report";
import type { Server } from "../servers";

type Exchange = Market & Server;
/** `cold` outdates the caches before every call. Detail needs no such turn, as few skills are asked for twice. */
type Work = {
  name: string;
  atMost?: number;
  cold?: true;
  calls: (exchange: Exchange) => Calls | Promise<Calls>;
};

const ORDERS = 10_000;

async function purchaseCalls(market: Market): Promise<Calls> {
  const nextOrder = await ordersFromManySellers(market, ORDERS);
  return () => purchaseCall(nextOrder());
}

const lastPages = (exchange: Exchange): Promise<Calls> => lastPageCalls(exchange, exchange.port);

const WORK: Work[] = [
  { name: "detail", calls: detailCalls },
  { name: "list", calls: listCalls },
  { name: "list, cold", calls: listCalls, cold: true },
  { name: "stats", calls: () => () => ({ path: "/api/v1/stats" }) },
  { name: "timeline", calls: () => () => ({ path: "/api/timeline" }) },
  { name: "earnings", calls: earningsCalls },
  { name: "purchase", calls: purchaseCalls },
  { name: "submit", calls: submitCalls },
  { name: "last page of a search", calls: lastPages, atMost: 4 },
  { name: "last page of a search, cold", calls: lastPages, atMost: 4, cold: true },
];

export async function besideATenth(bench: Bench): Promise<void> {
  printHeading(`${SIZES.full} skills beside ${SIZES.tenth}, one client`);
  const [small, large] = [await bench.exchange(SIZES.tenth), await bench.exchange(SIZES.full)];
  for (const { name, calls, cold, atMost = 1.5 } of WORK) {
    const load = async (exchange: Exchange): Promise<Workload> =>
      overHttp({
        port: exchange.port,
        clients: 1,
        next: await calls(exchange),
        before: cold && exchange.outdateCaches,
      });
    const { tenth, full } = await takeTurns(
      { tenth: await load(small), full: await load(large) },
      { warmUpSeconds: 2, rounds: 8, roundSeconds: 0.25 },
    );
    printFigures({ [`${name}, a tenth`]: tenth, [name]: full });
    printResult(`${name} / at a tenth, p50`, full.p50Ms / tenth.p50Ms, { atMost });
  }
}
