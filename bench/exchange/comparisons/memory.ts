import { type Bench, CLIENTS, SIZES } from "../bench";
import {
  contentCalls,
  detailCalls,
  earningsCalls,
  listCalls,
  mixOf,
  purchaseCall,
  searchCalls,
  skillCalls,
  submitCalls,
} from "../calls";
import { type Call, overHttp, type Sample, takeTurns, type Workload } from "../load";
import { ordersFromManySellers } from "../orders";
import { printFigures, printHeading, printResult } from "../report";

const ORDERS = 10_000;
/** How many of each common call go with one submission and one web page. */
const COMMON_CALLS = 8;

type Watched = { workload: Workload; peakMb(): number };

async function underMixedLoad(bench: Bench, skills: number): Promise<Watched> {
  const exchange = await bench.exchange(skills);
  const nextOrder = await ordersFromManySellers(exchange, ORDERS);
  const reads = [
    detailCalls(exchange),
    contentCalls(exchange),
    listCalls(),
    searchCalls(exchange),
    earningsCalls(exchange),
  ];
  const common = mixOf([...reads, (): Call => purchaseCall(nextOrder())]);
  const pages = skillCalls(exchange.skills, (slug) => `/skills/${slug}`);
  const next = mixOf([
    submitCalls(exchange),
    pages,
    ...Array.from({ length: COMMON_CALLS * reads.length }, () => common),
  ]);
  const load = overHttp({ port: exchange.port, clients: CLIENTS, next });
  let peakMb = await exchange.residentMb();
  console.log(`  ${skills} skills: ${peakMb.toFixed(0)} MB resident after the start`);
  const workload = async (seconds: number): Promise<Sample> => {
    const sample = await load(seconds);
    peakMb = Math.max(peakMb, await exchange.residentMb());
    return sample;
  };
  return { workload, peakMb: () => peakMb };
}

export async function memoryUnderLoad(bench: Bench): Promise<void> {
  printHeading(`Memory under reads, purchases, submissions and pages, ${CLIENTS} clients`);
  const [small, large] = [await underMixedLoad(bench, SIZES.tenth), await underMixedLoad(bench, SIZES.full)];
  const pace = { warmUpSeconds: 1, rounds: 15, roundSeconds: 1 };
  printFigures(await takeTurns({ "mix, a tenth": small.workload, mix: large.workload }, pace));
  printResult("most resident MB, a tenth", small.peakMb(), { atMost: 400 });
  printResult("most resident MB", large.peakMb(), { atMost: 400 });
  printResult("memory / at a tenth", large.peakMb() / small.peakMb(), { atMost: 1.2 });
}
