import type { Library } from "../../evaluate/signs";

/** The application servers handle the stop signal themselves, so none has a sign of serving. */
export const PYTHON_TOOLS: Library[] = [
  // Their decorators that check access need not be followed.
  {
    name: "Web frameworks",
    roots: ["flask", "flask_login", "flask_jwt_extended", "fastapi", "starlette", "sanic", "quart", "tornado"],
  },
  { name: "Django settings", roots: [], signs: { "wraps-requests": [{ option: "ATOMIC_REQUESTS", is: [true] }] } },
  {
    name: "Hosts",
    roots: [],
    signs: { "stops-consumers": [{ imports: /^(celery|rq|dramatiq|huey|taskiq|faststream|fastapi|starlette)\b/ }] },
  },
  {
    name: "concurrent.futures",
    roots: ["concurrent.futures"],
    signs: { "closes-pool": [{ calls: "shutdown", where: [{ of: ["(*).wait", "(0)"], is: [false] }] }] },
    advice: { drain: "call `shutdown(wait=True)`" },
  },
  { name: "Alembic", roots: ["alembic"], signs: { migrates: "command.upgrade" } },
  {
    // PEP 249: a connection starts a transaction by itself.
    name: "DB-API",
    roots: [],
    signs: { "begins-by-writing": "execute* flush" },
  },
  { name: "Flask-Migrate", roots: ["flask_migrate"], signs: { migrates: "upgrade" } },
];
