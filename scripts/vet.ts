import { vetCommand } from "@/server/commands";

await vetCommand.name("npm run vet --").showHelpAfterError().parseAsync();
