import { importCommand } from "@/server/commands";

await importCommand.name("npm run import --").showHelpAfterError().parseAsync();
