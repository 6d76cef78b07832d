export default {
  roots: ["<rootDir>/tests"],
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts", ".tsx"],
  moduleNameMapper: { "^@/(.*)$": "<rootDir>/$1" },
  transform: {
    "\\.tsx?$": ["@swc/jest", { jsc: { target: "es2023", transform: { react: { runtime: "automatic" } } } }],
  },
  testTimeout: 120_000,
  // ES modules loaded by one test file stay in the worker's memory.
  workerIdleMemoryLimit: "1500MB",
};
