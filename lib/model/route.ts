export interface Route {
  /** Null when it takes any. */
  method: string | null;
  segments: string[];
}

const LITERAL = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;
/** Parts of a name that say how the work is served, and not what it is. */
const PLUMBING = /^(?:api|rest|trpc|router|queues?|topics?|v\d+[\w.]*|[\d.]+|main)$/i;

/** Reads `POST /orders/:id`, `proxy /api/*` or a bare path. Null for any other name. */
export function parseRoute(name: string): Route | null {
  const { verb = "", path } = /^(?:(?<verb>\S+) )?\^?(?<path>\/.*)$/.exec(name)?.groups ?? {};
  if (path === undefined) return null;
  return { method: /^[A-Z]+$/.test(verb) ? verb : null, segments: path.replace(/\$$/, "").split("/").filter(Boolean) };
}

/** Whether a segment stands for itself, as opposed to a parameter or a pattern in any router's spelling. */
export function isLiteral(segment: string): boolean {
  return LITERAL.test(segment);
}

export function telling(segments: readonly string[]): string[] {
  return segments.filter((segment) => isLiteral(segment) && !PLUMBING.test(segment));
}

/** A route that ends in a wildcard hands on whatever comes, so it says nothing of which work that is. */
export function isCatchAll(name: string): boolean {
  return parseRoute(name)?.segments.at(-1)?.includes("*") ?? false;
}

/** The entry points of one service that could answer a call. Empty when the call's name fits none. */
export function entryPointsFor<Entry extends { name: string }>(operation: string, entries: readonly Entry[]): Entry[] {
  const called = parseRoute(operation);
  if (!called) return entries.filter(({ name }) => name.toLowerCase() === operation.toLowerCase());
  const fits = entries.map(({ name }) => closenessOf(called, parseRoute(name)));
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  return entries.filter((_, position) => fits[position] === best);
}

/** How many segments agree by name, or -1. A gateway or a mount may take a prefix off, so the ends are compared. */
function closenessOf(called: Route, served: Route | null): number {
  if (!served || (called.method && served.method && called.method !== served.method)) return -1;
  const prefix = called.segments.length - served.segments.length;
  if (prefix < 0) return -1;
  const end = called.segments.slice(prefix);
  if (served.segments.some((segment, position) => isLiteral(segment) && segment !== end[position])) return -1;
  const agreed = served.segments.filter(isLiteral).length;
  // With no name in common, only a proxy's rewriting can explain a prefix.
  return agreed === 0 && prefix > 0 && called.method !== null ? -1 : agreed;
}
