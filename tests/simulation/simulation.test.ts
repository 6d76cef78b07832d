import { runHistory } from "./history";
import { createTally } from "./tally";

test.each(["suite-1", "suite-2"])("the exchange does what the model predicts in history %s", async (seed) => {
  const tally = createTally();
  await runHistory(seed, tally);
  expect(tally.neverSucceeded(["buy", "load credits", "submit work", "run payouts"])).toEqual([]);
});
