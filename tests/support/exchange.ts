import type { Environment } from "@/lib/platform/settings";
import { POSTGRES_URL } from "./empty-database";
import { type Options, startExchange, type TestExchange } from "./start-exchange";

export { startExchange, type TestExchange };

/** One connection cannot show a race, so tests of races are skipped without a server. */
export const describeOnPostgres =
  POSTGRES_URL && process.env.TEST_DATABASE !== "embedded" ? describe : describe.skip;

/** One exchange for the tests around it. After the last of them, its books must balance. */
export function useExchange(settings: Environment | (() => Environment) = {}, options: Options = {}) {
  const exchange = {} as TestExchange;
  beforeAll(async () => {
    Object.assign(
      exchange,
      await startExchange(typeof settings === "function" ? settings() : settings, options),
    );
  });
  afterAll(async () => {
    const { problems } = await exchange.audit().finally(() => exchange.stop());
    expect(problems).toEqual([]);
  });
  return exchange;
}
