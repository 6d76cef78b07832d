import { backupCommand } from "@/server/commands";

await backupCommand.name("npm run backup --").showHelpAfterError().parseAsync();
