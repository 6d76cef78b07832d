// package.json starts this with `exec`, so that no shell stands between npm and the server to swallow a
// signal. Windows has no `exec`, and runs the command after the `||`.
import { setUpServer } from "./setup/index.mjs";

await setUpServer();
await import("../dist/server.js");
