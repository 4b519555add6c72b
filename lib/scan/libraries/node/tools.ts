import type { Library } from "../../evaluate/signs";

export const NODE_TOOLS: Library[] = [
  {
    name: "Node.js",
    roots: [],
    signs: {
      "handles-stop": [{ calls: "process.on process.once", where: [{ of: ["(0)"], mayBe: ["SIGTERM"] }] }],
      "stops-gracefully": [
        {
          imports:
            /close-with-grace|terminus|http-terminator|stoppable|drainHttpServer|lightship|graceful|exit-hook|^death$/,
        },
      ],
    },
  },
  {
    name: "HTTP servers",
    roots: ["http", "https", "http2", "express", "koa", "fastify", "restify"],
    signs: { serves: "listen", drains: [{ calls: "close", byName: true }] },
  },
  {
    name: "Hono's server",
    roots: ["@hono/node-server"],
    signs: { serves: "serve", drains: [{ calls: "close", byName: true }] },
  },
  {
    name: "NestJS",
    roots: ["@nestjs/core"],
    signs: {
      serves: "listen",
      "handles-stop": [{ calls: "enableShutdownHooks", byName: true }],
      drains: [{ calls: "enableShutdownHooks close", byName: true }],
      singleton: [{ annotation: "Injectable Controller" }],
    },
    advice: { drain: "call `enableShutdownHooks()` on the application" },
  },
  {
    name: "express-session",
    roots: ["express-session"],
    signs: {
      "keeps-sessions-in-memory": [
        {
          calls: "express-session",
          where: [
            { of: ["(0)"], not: [null] },
            { of: ["(0).store"], is: [null] },
          ],
          subject: "sessions",
        },
      ],
    },
  },
  {
    name: "Migration runners",
    roots: [],
    signs: { migrates: "migrate.latest runMigrations migrateToLatest umzug.up Umzug.up migrator.migrate" },
  },
];
