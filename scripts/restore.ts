import { restoreCommand } from "@/server/commands";

await restoreCommand.name("npm run restore --").showHelpAfterError().parseAsync();
