#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { COMMANDS } from "./commands";
import { packageRoot } from "./package-root";

const { version, description } = JSON.parse(readFileSync(join(packageRoot(), "package.json"), "utf8")) as {
  version: string;
  description: string;
};
const program = new Command("skills-exchange").description(description).version(version).showHelpAfterError();
for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));
await program.parseAsync();
