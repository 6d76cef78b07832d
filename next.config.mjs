import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(fileURLToPath(import.meta.url));

/** @type {import("next").NextConfig} */
export default {
  // Next would otherwise take any lock file in a folder above for the project's own.
  turbopack: { root },
  outputFileTracingRoot: root,
  outputFileTracingIncludes: { "/skillx.tgz": ["./dist/skillx/**", "./package.json"] },
  serverExternalPackages: [
    "@electric-sql/pglite",
    "@prisma/adapter-pg",
    "@prisma/client",
    "better-auth",
    "ioredis",
    "nodemailer",
    "pg",
    "pino",
  ],
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Clients drop the body or the key when they follow a redirect.
  skipTrailingSlashRedirect: true,
  images: { unoptimized: true },
  // Streamed metadata lands in the body, where a reader without JavaScript does not look for it.
  htmlLimitedBots: /.*/,
  poweredByHeader: false,
  agentRules: false,
  experimental: {
    // Its check for newer releases goes to the network.
    agentUpgrade: false,
    // Agents use the API alone, so a page takes memory only once someone opens it.
    preloadEntriesOnStart: false,
    // As for the API, so that a form can itself say when a skill is too large.
    serverActions: { bodySizeLimit: "4mb" },
  },
  headers: () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-Frame-Options", value: "DENY" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
};
