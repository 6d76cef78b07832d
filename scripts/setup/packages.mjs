import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./processes.mjs";

function packagesIn(lockFile) {
  const path = join(root, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** npm writes its own record last, so an interrupted install does not pass for a finished one. */
export function arePackagesInstalled({ withTools }) {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(([path, wanted]) => {
    if (path === "" || wanted.optional || (!withTools && (wanted.dev || wanted.devOptional))) return true;
    return installed[path]?.version === wanted.version && existsSync(join(root, path));
  });
}

export function installPackages() {
  // No package needs its install script, and Prisma's would download an engine that is never used.
  const args = ["ci", "--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
  const env = {
    ...process.env,
    npm_config_update_notifier: "false",
    npm_config_global: "false",
    npm_config_dry_run: "false",
  };
  const npm = process.env.npm_execpath;
  return npm?.endsWith("npm-cli.js")
    ? run(process.execPath, [npm, ...args], { env })
    : run("npm", args, { env, shell: process.platform === "win32" });
}
