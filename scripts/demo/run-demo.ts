import { startThrowawayExchange } from "@/server/throwaway-exchange";
import { createNarrator } from "./narrator";
import { walkOnboarding } from "./onboarding";

/** Rejects if any request is refused, so a demo that ends has shown only things that work. */
export async function runDemo(print: (line: string) => void): Promise<void> {
  print("Starting a throwaway exchange. Its data is removed when the demo ends.");
  const exchange = await startThrowawayExchange();
  try {
    await walkOnboarding({
      ...createNarrator(exchange.site, print),
      operator: { Authorization: `Bearer ${exchange.ctx.settings.OPERATOR_TOKEN}` },
      project: exchange.folder,
    });
    print("\nTo run an exchange that keeps its data: npm start");
  } finally {
    await exchange.close();
  }
}
