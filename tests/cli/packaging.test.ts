import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { packageRoot } from "@/server/package-root";
import { makePagesPortable } from "../../scripts/setup/portable-pages.mjs";
import { startBuiltServer, stopBuiltServers, temporaryFolder } from "../support/built-server";

// Installing with npm takes minutes, and is `npm run check:package`.

afterAll(stopBuiltServers);

function run(cwd: string, command: string, ...args: string[]) {
  return promisify(execFile)(command, args, { cwd, env: { PATH: process.env.PATH, SKILLX_HOME: cwd } });
}

test("an exchange serves a client that needs no other package and defaults to that exchange", async () => {
  const [server, folder] = [await startBuiltServer({ STARTER_SKILLS: "false" }), temporaryFolder()];
  const response = await fetch(`${server.url}/skillx.tgz`);
  expect(response.status).toBe(200);
  writeFileSync(join(folder, "skillx.tgz"), Buffer.from(await response.arrayBuffer()));
  await run(folder, "tar", "-xzf", "skillx.tgz");
  const manifest = JSON.parse(readFileSync(join(folder, "package/package.json"), "utf8"));
  expect(manifest.dependencies).toBeUndefined();

  const skillx = join(folder, "package", manifest.bin.skillx);
  const { stdout } = await run(folder, skillx, "register", "--email", "dev@example.com", "--json");
  expect(JSON.parse(stdout).site).toBe(`http://localhost:${server.port}`);
  await expect(run(folder, skillx, "install", "no-such-skill")).rejects.toMatchObject({ code: 4 });
});

test("the commands that an exchange prints name its release, since npx keeps what an address first gave", async () => {
  const server = await startBuiltServer({ STARTER_SKILLS: "false" });
  const { version } = JSON.parse(readFileSync(join(packageRoot(), "package.json"), "utf8"));
  const get = (path: string) => fetch(server.url + path);
  const bytesOf = async (path: string) => Buffer.from(await (await get(path)).arrayBuffer());
  for (const page of ["/skill.md", "/guide"])
    expect(await (await get(page)).text()).toMatch(
      new RegExp(`npx --allow-remote=root \\S+/client/${version}/skillx.tgz `),
    );
  const plain = await bytesOf("/skillx.tgz");
  for (const release of [version, "0.0.1"])
    expect(plain.equals(await bytesOf(`/client/${release}/skillx.tgz`))).toBe(true);
});

test("the built skills-exchange command runs from any folder", async () => {
  const { bin } = JSON.parse(readFileSync(join(packageRoot(), "package.json"), "utf8"));
  const skill = join(packageRoot(), "skills", "caption-editing");
  const { stdout } = await run(temporaryFolder(), join(packageRoot(), bin["skills-exchange"]), "vet", skill);
  expect(stdout).toContain("caption-editing");
});

test("packed pages ask for external packages by their own names", () => {
  const built = temporaryFolder();
  for (const folder of ["node_modules/@scope", "server/chunks"])
    mkdirSync(join(built, folder), { recursive: true });
  symlinkSync(built, join(built, "node_modules/@scope/db-0123456789abcdef"));
  const chunk = join(built, "server/chunks/page.js");
  writeFileSync(chunk, 'import("@scope/db-0123456789abcdef/runtime")');
  makePagesPortable(built);
  expect(readFileSync(chunk, "utf8")).toBe('import("@scope/db/runtime")');
});
