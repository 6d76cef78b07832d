import type { Model } from "./model/state";

export type Tally = ReturnType<typeof createTally>;

/** What the histories really did, so that a step that is always refused cannot pass for a test. */
export function createTally() {
  const steps: Record<string, Record<string, number>> = {};
  const endings: Record<string, Record<string, number>> = {};
  const count = (table: typeof steps, row: string, column: string) => {
    table[row] ??= {};
    table[row][column] = (table[row][column] ?? 0) + 1;
  };
  const lines = (table: typeof steps) =>
    Object.keys(table)
      .sort()
      .map((row) => {
        const cells = Object.entries(table[row]).sort(([, a], [, b]) => b - a);
        return `  ${row.padEnd(24)} ${cells.map(([column, times]) => `${times} ${column}`).join(", ")}`;
      });

  return {
    steps,
    countStep: (name: string, outcome: string) => count(steps, name, outcome),
    countEndings({ bounties, holds, payouts, purchases, agents }: Model) {
      for (const { state } of bounties) count(endings, "bounties", state);
      for (const { status } of holds) count(endings, "holds", status);
      for (const { status, reversed } of payouts) count(endings, "payouts", reversed ? "reversed" : status);
      for (const { refunded, shares } of purchases)
        count(
          endings,
          "purchases",
          refunded ? "refunded" : ["free", "paid", "with a royalty"][shares.length],
        );
      for (const { debt } of agents) count(endings, "agents", debt > 0 ? "in debt" : "solvent");
    },
    neverSucceeded: (names: string[]) => names.filter((name) => !steps[name]?.ok),
    describe: () =>
      ["Steps and their outcomes:", ...lines(steps), "How the histories ended:", ...lines(endings)].join(
        "\n",
      ),
  };
}
