import { Command } from "commander";
import { readEnvironment } from "@/lib/platform/settings";
import { runImport } from "@/server/import-command";

await new Command("npm run import --")
  .description("Vet every skill under a folder and publish it, free of charge, on a running exchange.")
  .argument("<folder>", "a skill's folder, or any folder above it")
  .option("--url <address>", "the exchange (default: SITE_URL, else HOST and PORT)")
  .showHelpAfterError()
  .action(async (folder: string, { url }: { url?: string }) => {
    process.exitCode = await runImport({ folder, url, environment: readEnvironment() }, process);
  })
  .parseAsync();
