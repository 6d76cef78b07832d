import { runDemo } from "./demo/run-demo";

// Exiting, rather than dying of the signal, lets the exchange remove its folder.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

await runDemo((line) => console.log(line));
