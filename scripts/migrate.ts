// Does to the database what a start does, for hosts that run no server of ours.
import { readEnvironment } from "@/lib/platform/settings";
import { StartupError } from "@/lib/platform/startup-error";
import { openExchange } from "@/server/open-exchange";

try {
  const exchange = await openExchange(readEnvironment());
  await exchange.close();
  console.log("The database is up to date.");
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
}
