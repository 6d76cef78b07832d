import { setUpBuild } from "./setup/index.mjs";

await setUpBuild();
console.log("The build is up to date.");
