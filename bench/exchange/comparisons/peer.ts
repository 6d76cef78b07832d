import { type Bench, CLIENTS, SIZES } from "../bench";
import { type Calls, contentCalls, detailCalls, searchCalls, skillCalls } from "../calls";
import { overHttp, takeTurns } from "../load";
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
  const pairs: [string, Calls, Calls][] = [
    ["detail", detailCalls(exchange), skillCalls(exchange.skills, (slug) => `/${slug}`)],
    [
      "content",
      contentCalls(exchange),
      skillCalls(
        exchange.skills.filter(({ free }) => free),
        tarballPath,
      ),
    ],
    ["search", searchCalls(exchange), searchCalls(exchange, "/-/v1/search?size=20&text=")],
  ];
  for (const [name, ownCalls, peerCalls] of pairs) {
    const clients = name === "search" ? SEARCH_CLIENTS : CLIENTS;
    const { own, peer } = await takeTurns(
      {
        own: overHttp({ port: exchange.port, clients, next: ownCalls }),
        peer: overHttp({ port: verdaccio.port, clients, next: peerCalls }),
      },
      { warmUpSeconds: 2, rounds: 3, roundSeconds: 1 },
    );
    printFigures({ [name]: own, [`${name}, verdaccio`]: peer });
    printResult(`${name} / verdaccio, throughput`, own.perSecond / peer.perSecond, { atLeast: 1 });
  }
}
