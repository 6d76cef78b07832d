// Bundles the programs into dist/. Run through `npm run build`, which installs esbuild first.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { bundleSkillx } from "./bundle-skillx.mjs";
import { root } from "./processes.mjs";

rmSync(join(root, "dist"), { recursive: true, force: true });

await build({
  absWorkingDir: root,
  entryPoints: { server: "server/main.ts", "skills-exchange": "server/command-line.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  // Keeps a lazy import lazy, so that PGlite and the Redis clients load only where they are used.
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});

await bundleSkillx(join(root, "dist", "skillx"));
