// Runs a TypeScript file of the project after setting up what it needs:
//   node scripts/run.mjs [--built] scripts/name.ts [arguments]
// --built also builds, for a script that starts dist/server.js.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { setUpBuild, setUpSources } from "./setup/index.mjs";
import { root } from "./setup/processes.mjs";

const built = process.argv[2] === "--built";
const [file, ...args] = process.argv.slice(built ? 3 : 2);
if (!file) {
  console.error("Usage: node scripts/run.mjs [--built] scripts/name.ts [arguments]");
  process.exit(2);
}

await (built ? setUpBuild() : setUpSources());

// In this process, so that signals, the exit code and the terminal are the script's own.
const script = resolve(root, file);
process.argv = [process.execPath, script, ...args];
process.env.TSX_TSCONFIG_PATH = join(root, "tsconfig.json");
await import("tsx");
await import(pathToFileURL(script).href);
