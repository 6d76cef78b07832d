// npm runs this before it packs the project, which it also does to install from a git URL, and after every
// install in a clone. Only a package needs the build now: in a clone, `npm start` builds when it must.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { makePagesPortable } from "./setup/portable-pages.mjs";
import { root, run } from "./setup/processes.mjs";

const { npm_command: command, npm_config_local_prefix: project } = process.env;
const isOwnProject = project !== undefined && realpathSync(project) === realpathSync(root);

if (!isOwnProject || command === "pack" || command === "publish") {
  // Standard output stays npm's, for `npm pack --json`.
  process.exitCode = await run(process.execPath, ["scripts/build.mjs"], { stdio: ["ignore", 2, 2] });
  if (process.exitCode === 0) makePagesPortable(join(root, ".next"));
}
