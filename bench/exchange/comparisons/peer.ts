import { type Bench, CLIENTS, SIZES } from "../bench";
import { type Calls, contentCalls, detailCalls, searchCalls, skillCalls } from "../calls";
import { overHttp, takeTurns } from "../load";
import { whileOutdating } from "../market";
import { printFigures, printHeading, printResult } from "../report";
import { startVerdaccio, tarballPath } from "../verdaccio";

/** A turn ends when its last answer arrives, and a search takes verdaccio long. */
const SEARCH_CLIENTS = 2;

export async function besideVerdaccio(bench: Bench): Promise<void> {
  printHeading(
    `Beside verdaccio, both with the same ${SIZES.peer} items, ${CLIENTS} clients (${SEARCH_CLIENTS} for search)`,
  );
  const exchange = await bench.exchange(SIZES.peer);
  const verdaccio = await bench.serve(startVerdaccio(exchange, bench.folder));
  const metadata = skillCalls(exchange.skills, (slug) => `/${slug}`);
  const searches = searchCalls(exchange, "/-/v1/search?size=20&text=");
  const pairs: [string, Calls, Calls, "cold"?][] = [
    ["detail", detailCalls(exchange), metadata],
    ["detail, cold", detailCalls(exchange), metadata, "cold"],
    [
      "content",
      contentCalls(exchange),
      skillCalls(
        exchange.skills.filter(({ free }) => free),
        tarballPath,
      ),
    ],
    ["search", searchCalls(exchange), searches],
    ["search, cold", searchCalls(exchange), searches, "cold"],
  ];
  for (const [name, ownCalls, peerCalls, cold] of pairs) {
    const clients = peerCalls === searches ? SEARCH_CLIENTS : CLIENTS;
    const load = overHttp({ port: exchange.port, clients, next: ownCalls });
    const { own, peer } = await takeTurns(
      {
        own: cold ? whileOutdating(exchange, load) : load,
        peer: overHttp({ port: verdaccio.port, clients, next: peerCalls }),
      },
      { warmUpSeconds: 5, rounds: 3, roundSeconds: 1 },
    );
    printFigures({ [name]: own, [`${name}, verdaccio`]: peer });
    printResult(`${name} / verdaccio, throughput`, own.perSecond / peer.perSecond, { atLeast: 1 });
  }
}
