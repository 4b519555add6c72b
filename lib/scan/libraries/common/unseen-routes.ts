import type { Framework } from "../../evaluate/framework";

/** Imports that have no use but to serve requests. */
const SERVER =
  /^(?:express|fastify|koa|hono|@hapi\/hapi|flask|fastapi|django\.urls|github\.com\/(?:gin-gonic\/gin|labstack\/echo|go-chi\/chi|gorilla\/mux|gofiber\/fiber))$/;

/** Says so when a service plainly serves requests, and none of its routes was found. */
export const unseenRoutes: Framework = (analysis) => ({
  finish() {
    if (analysis.emitted("trigger").some(({ kind }) => kind === "route" || kind === "rpc")) return;
    for (const { path, imports } of analysis.files) {
      const server = imports.find(({ module }) => SERVER.test(module));
      if (!server) continue;
      const reason = `No route was found, though ${server.module} is imported, so the work that it serves may be missing.`;
      return analysis.gaps.record("untraced-library", reason, { file: path, line: server.line });
    }
  },
});
