import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findProgram, freePort, startProgram } from "./programs.mjs";

/** Debian, Red Hat, Homebrew and Postgres.app keep the server off PATH, in a folder for each version. */
const VERSIONED_FOLDERS = [
  ["/usr/lib/postgresql", ""],
  ["/usr", "pgsql-"],
  ["/opt/homebrew/opt", "postgresql"],
  ["/usr/local/opt", "postgresql"],
  ["/Applications/Postgres.app/Contents/Versions", ""],
];
const LOCALES = ["C.UTF-8", "en_US.UTF-8", "C"];
const SERVER_SETTINGS = [
  "listen_addresses=127.0.0.1",
  "unix_socket_directories=",
  "max_connections=300",
  "lc_messages=C",
];
const THROWAWAY_SETTINGS = ["fsync=off", "synchronous_commit=off", "full_page_writes=off"];

function usualFolders() {
  return VERSIONED_FOLDERS.filter(([parent]) => existsSync(parent)).flatMap(([parent, prefix]) =>
    readdirSync(parent)
      .filter((name) => name.startsWith(prefix))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(parent, name, "bin")),
  );
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

function createCluster(initdb, password, options) {
  writeFileSync(join(options.cwd, "password"), password);
  if (options.uid)
    for (const name of [".", "password"]) chownSync(join(options.cwd, name), options.uid, options.gid);
  const args = [
    "-D",
    "data",
    "-U",
    "postgres",
    "-E",
    "UTF8",
    "--auth=password",
    "--pwfile=password",
    "--no-sync",
  ];
  let result;
  for (const locale of LOCALES) {
    result = spawnSync(initdb, [...args, `--locale=${locale}`], { ...options, encoding: "utf8" });
    if (result.status === 0) return;
  }
  throw new Error(`${initdb} failed: ${result.error?.message ?? result.stderr}`);
}

export function findPostgresProgram(name) {
  return findProgram(name, usualFolders());
}

/** Serves the cluster in a folder, and creates it there if there is none. */
export async function startCluster(folder, settings, stopSignal = "SIGINT", givenPort = undefined) {
  const initdb = findPostgresProgram("initdb");
  if (!initdb) throw new Error("PostgreSQL is not installed.");
  const options = { ...serverUser(), cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  if (!existsSync(join(folder, "data"))) createCluster(initdb, randomUUID(), options);
  const port = givenPort ?? (await freePort());
  const stop = await startProgram(
    join(dirname(realpathSync(initdb)), "postgres"),
    [
      "-D",
      "data",
      "-p",
      String(port),
      ...[...SERVER_SETTINGS, ...settings].flatMap((setting) => ["-c", setting]),
    ],
    { ...options, ready: /ready to accept connections/, stopSignal },
  );
  return {
    url: `postgres://postgres:${readFileSync(join(folder, "password"), "utf8")}@127.0.0.1:${port}/postgres`,
    stop,
  };
}

/** A throwaway server on a free loopback port, or null where PostgreSQL is not installed. */
export async function startPostgres() {
  if (!findPostgresProgram("initdb")) return null;
  // Root's own temporary folder may be closed to other users.
  const folder = mkdtempSync(join(serverUser().uid ? "/tmp" : tmpdir(), "exchange-postgres-"));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  try {
    const { url, stop } = await startCluster(folder, THROWAWAY_SETTINGS, "SIGQUIT");
    return { url, stop: () => stop().then(removeFolder) };
  } catch (error) {
    removeFolder();
    throw error;
  }
}
