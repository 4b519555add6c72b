import { chainFrom, remembered } from "@/lib/model/collections";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { argumentAt, stringOf, type Closure, type ObjectValue, type Value } from "../../evaluate/values";
import { handlersAmong, joinPaths } from "../common/routes";

const ROUTER_TYPE = /(?:^|\.)(?:\w*Router\w*|Route|\w*Mux|Combo)$/i;
const VERB = /^(?:get|post|put|patch|delete|head|options)$/i;
const REGISTERS = /^(?:Any|Methods?|Handler?|Handler?Func|To)$/;
const NARROWS = /^(?:Group|Route|Path|PathPrefix|Combo|NewRoute|Subrouter|With|Middlewares?|Methods?)$/;

/** What a router, or a route that is still being described, has been told. */
interface Place {
  outer: Place | null;
  path?: string;
  verbs?: string[];
  middleware: Closure[];
}

function placesAround(place: Place): Place[] {
  return chainFrom(place, ({ outer }) => outer).reverse();
}

/** `"GET"`, `"GET, POST"`, `"GET /orders"` and `http.MethodGet`. */
function verbsIn(value: Value): string[] {
  const text = value.kind === "handle" ? value.name.replace(/^Method/, "") : (stringOf(value) ?? "");
  return text.split(/[\s,]+/).flatMap((word) => (VERB.test(word) ? word.toUpperCase() : []));
}

/**
 * A router that the service wraps or writes itself. Following its code would mix all routes up, since they pass through
 * the same few lines, so its calls are read by their shape, as a library's are.
 */
export const ownRouters: Framework = (analysis) => {
  const places = new Map<Value, Place>();
  /** The groups whose callbacks are running, which apply to the router that those capture. */
  const groups: { router: Value; place: Place }[] = [];

  const placeOf = (router: ObjectValue, { scope }: Invocation): Place =>
    groups.findLast((group) => group.router === router)?.place ??
    remembered(places, router, () => ({
      outer: null,
      path: stringOf(analysis.member(router, "prefix", scope)),
      middleware: [],
    }));
  const routerAt = (router: ObjectValue, place: Place): Value => {
    const copy = { ...router, id: analysis.newObject(null).id };
    places.set(copy, place);
    return copy;
  };
  const pathIn = ({ arguments: given }: Invocation): string | undefined =>
    given
      .flatMap(({ value }) =>
        /^(?:constant|text|union)$/.test(value.kind)
          ? (stringOf(value) ?? analysis.settings.describe(value) ?? [])
          : [],
      )
      .find((text) => /^(?:\{\}|[A-Z]+ )?(?:\/|$)/.test(text))
      ?.replace(/^(?:\{\}|[A-Z]+ )/, "");

  const register = (place: Place, verbs: string[], handlers: Closure[], { citation }: Invocation): void => {
    const middleware = placesAround(place).flatMap((each) => each.middleware);
    const path = (): string => joinPaths(...placesAround(place).map((each) => each.path));
    const told = verbs.length > 0 ? verbs : placesAround(place).findLast((each) => each.verbs?.length)?.verbs;
    for (const verb of told ?? ["*"])
      analysis.emit("trigger", {
        kind: "route",
        name: () => `${verb} ${path()}`,
        citation,
        handlers: [...middleware, ...handlers],
      });
  };
  const narrow = (router: ObjectValue, place: Place, invocation: Invocation): Value => {
    const { name, arguments: given } = invocation;
    const [callback] = name === "Group" || name === "Route" ? closuresIn(given, 0) : [];
    const isBody =
      callback !== undefined && callback.function.definition.returns === undefined && callback.function.parent !== null;
    place.middleware = handlersAmong(
      given.filter(({ value }) => !isBody || value !== callback),
      analysis,
    );
    const inner = routerAt(router, place);
    if (!isBody) return inner;
    groups.push({ router, place });
    analysis.callBack(callback, [inner], invocation);
    groups.pop();
    return inner;
  };

  const callMethod = (router: ObjectValue, invocation: Invocation): Value | undefined => {
    const { name, arguments: given } = invocation;
    const registers = VERB.test(name) || REGISTERS.test(name);
    if (!registers && !NARROWS.test(name) && name !== "Mount" && name !== "Use") return undefined;
    if (given.length === 0 && name !== "NewRoute" && name !== "Subrouter") return undefined;
    const outer = placeOf(router, invocation);
    const verbs = given.flatMap(({ value }) => verbsIn(value));
    const place: Place = { outer, path: pathIn(invocation), verbs, middleware: [] };
    const mounted = name === "Mount" ? places.get(argumentAt(given, 1)) : undefined;
    if (mounted) mounted.outer = place;
    if (mounted) return router;
    if (name === "Use") outer.middleware = [...outer.middleware, ...handlersAmong(given, analysis)];
    if (name === "Use") return router;
    const handlers = registers ? handlersAmong(given, analysis) : [];
    const hasPath = placesAround(place).some(({ path }) => path !== undefined);
    // A handler that is a library's, such as a reverse proxy, leaves the work that is read to its middleware.
    const answers =
      handlers.length > 0 || (name.startsWith("Handle") && outer.middleware.length + (outer.verbs?.length ?? 0) > 0);
    if (!answers || !hasPath) return NARROWS.test(name) ? narrow(router, place, invocation) : undefined;
    register(place, VERB.test(name) ? [name.toUpperCase()] : verbs, handlers, invocation);
    return router;
  };

  return {
    callOwn(callee, invocation) {
      const {
        owner,
        function: { definition },
      } = callee;
      const { receiver } = invocation;
      if (owner)
        return receiver?.kind === "object" && ROUTER_TYPE.test(owner.definition.name)
          ? callMethod(receiver, invocation)
          : undefined;
      if (!definition.name.startsWith("New") || !definition.body || !ROUTER_TYPE.test(definition.returns?.name ?? ""))
        return undefined;
      // Calls with the same arguments share one result, and each of these is another router.
      const made = analysis.functions.invoke(callee, invocation.arguments, invocation, "direct");
      return made.kind === "object" && !places.has(made)
        ? routerAt(made, { ...placeOf({ ...made }, invocation) })
        : made;
    },
  };
};
