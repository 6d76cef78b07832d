import { program } from "commander";
import { allPassed, describeReport, vetFolder } from "@/cli/vet-folder";
import { resolve } from "node:path";

await program
  .name("npm run vet --")
  .description("Vets every skill under a folder, offline. Exits with 1 if any would not be published.")
  .argument("<folder>", "a skill, or a folder of skills")
  .option("--full", "explain published skills too (always, for a single skill)")
  .option("--json", "print the verdicts as JSON")
  .action(async (folder: string, options: { full?: true; json?: true }) => {
    // npm runs scripts in the project's root, but a relative path means where the user stands.
    const report = await vetFolder(resolve(process.env.INIT_CWD ?? ".", folder)).catch((error: Error) =>
      program.error(error.message, { exitCode: 2 }),
    );
    const inFull = options.full ?? report.vetted.length === 1;
    console.log(options.json ? JSON.stringify(report) : describeReport(report, inFull).join("\n"));
    process.exitCode = allPassed(report) ? 0 : 1;
  })
  .parseAsync();
