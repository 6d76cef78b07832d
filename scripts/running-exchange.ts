import { spawn } from "node:child_process";
import { once } from "node:events";
import { settingsSchema } from "@/lib/platform/settings/schema";
import { freePort } from "./services/programs.mjs";

type Launch = { program: string; folder: string; settings?: Record<string, string> };

/** What `npm run` adds, and what would point skillx at a real exchange. */
const INHERITED = /^(npm_(?!config_(registry|cache|.*proxy)$)|INIT_CWD$|SKILLX_)/;

/** The user's environment without any exchange's settings, so that a check never touches real data. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !INHERITED.test(name) && !(name in settingsSchema.shape),
  );
  return Object.fromEntries(kept) as NodeJS.ProcessEnv;
}

/** Runs `<program> start` in the folder, on a loopback port, for as long as `use` takes. */
export async function withRunningExchange(
  { program, folder, settings }: Launch,
  use: (site: string) => Promise<void>,
): Promise<void> {
  const port = await freePort();
  const site = `http://127.0.0.1:${port}`;
  const env = { ...plainEnvironment(), LOG_LEVEL: "error", ...settings, PORT: String(port), SITE_URL: site };
  const server = spawn(program, ["start"], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  try {
    await new Promise<void>((resolve, reject) => {
      server.stdout.setEncoding("utf8").on("data", (text: string) => {
        if (text.includes("is ready at")) resolve();
        else process.stderr.write(text);
      });
      exited.then(() => reject(new Error("The exchange did not start.")), reject);
    });
    await use(site);
  } finally {
    server.kill();
    await exited;
  }
}
