import type { Citation } from "@/lib/model/citation";
import type { Framework } from "../../evaluate/framework";
import { joinPaths } from "../common/routes";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, constant, stringOf, type Closure, type TypeValue } from "../../evaluate/values";
import { allows, blockOf, keyword, positionalWords, wordsIn } from "./helpers";

/** Where in routes.rb a line is. */
interface Place {
  path: string;
  modules: string[];
  controller?: string;
  resource?: { controller: string; collection: string; member: string };
}

interface Route {
  name: string;
  controller: string;
  action: string;
  citation: Citation;
  /** Made by `resources`, so it counts only if the controller has the action. */
  isImplied: boolean;
}

const ACTIONS = [
  ["index", "GET", "collection", ""],
  ["create", "POST", "collection", ""],
  ["new", "GET", "collection", "new"],
  ["show", "GET", "member", ""],
  ["edit", "GET", "member", "edit"],
  ["update", "PATCH", "member", ""],
  ["destroy", "DELETE", "member", ""],
] as const;
const TOP: Place = { path: "", modules: [] };
const OPENS_ROUTES = /\.(?:routes\.(?:draw|append|prepend)|add_routes)$/;
const DRAWN_FILE = /(?:^|\/)config\/routes\/.*\.rb$/;
const VERB = /^(?:get|post|put|patch|delete|match|root)$/;

function plain(name: string): string {
  return name.replace(/[_:/]/g, "").toLowerCase();
}

/** The routes of config/routes.rb, joined to their controllers' actions and `before_action` filters. */
export const railsRoutes: Framework = (analysis) => {
  const routes: Route[] = [];
  const filters = new Map<TypeValue, Invocation[]>();
  const places: Place[] = [];
  const concerns = new Map<string, Invocation>();
  const within = (place: Place, invocation: Invocation): void => {
    places.push(place);
    // The path is given only so that a concern is evaluated anew for each place.
    analysis.callBack(blockOf(invocation) ?? UNKNOWN, [constant(`/${place.path}`)], invocation);
    places.pop();
  };

  const addConcerns = (names: string[], place: Place): void => {
    for (const name of names) {
      const concern = concerns.get(name);
      if (concern) within(place, concern);
    }
  };

  const addResource = (word: string, place: Place, invocation: Invocation): void => {
    const option = (key: string): string | undefined => stringOf(keyword(invocation, key));
    const isPlural = invocation.name === "resources";
    const collection = joinPaths(place.path, option("path") ?? word);
    const key = option("param") ?? "id";
    const own = option("controller") ?? (isPlural || word.endsWith("s") ? word : `${word}s`);
    const controller = [...place.modules, option("module") ?? "", own].join("/");
    const resource = { controller, collection, member: isPlural ? `${collection}/:${key}` : collection };
    for (const [action, verb, on, suffix] of ACTIONS.filter(
      ([name]) => allows(invocation, name) && (isPlural || name !== "index"),
    ))
      routes.push({
        name: `${verb} ${joinPaths(resource[on], suffix)}`,
        controller,
        action,
        citation: invocation.citation,
        isImplied: true,
      });
    const singular = word.replace(/ies$/, "y").replace(/(ss|x|ch|sh)es$|s$/, "$1");
    const inner = { ...place, path: isPlural ? `${collection}/:${singular}_${key}` : collection, resource };
    within(inner, invocation);
    addConcerns(wordsIn(keyword(invocation, "concerns")), inner);
  };
  const addRoute = ({ path: prefix, modules, resource, controller: around }: Place, invocation: Invocation): void => {
    const { name, arguments: given, citation } = invocation;
    const option = (key: string): string | undefined => stringOf(keyword(invocation, key));
    const [word] = positionalWords(invocation);
    const arrow = word === undefined && name !== "root" ? given[0] : undefined;
    const path = name === "root" ? "" : (word ?? arrow?.name);
    if (path === undefined) return;
    const target = option("to") ?? stringOf(arrow?.value) ?? (name === "root" ? word : undefined);
    const parts = target?.split("#") ?? [];
    const action = parts.at(-1) ?? option("action") ?? path.split("/").at(-1) ?? "";
    const own = parts.length > 1 ? parts[0] : (option("controller") ?? (resource ? undefined : around));
    const controller =
      own === undefined && resource
        ? resource.controller
        : [...modules, own ?? path.replace(/\/?[^/]*$/, "")].join("/");
    const on = option("on");
    const base = resource && (on === "member" || on === "collection") ? resource[on] : prefix;
    const verbs = name === "match" ? wordsIn(keyword(invocation, "via")) : [name === "root" ? "get" : name];
    for (const verb of verbs)
      routes.push({
        name: `${verb === "all" ? "*" : verb.toUpperCase()} ${joinPaths(base, path)}`,
        controller,
        action,
        citation,
        isImplied: false,
      });
  };
  const draw = (place: Place, invocation: Invocation): void => {
    const { name } = invocation;
    const words = positionalWords(invocation);
    const path = joinPaths(place.path, stringOf(keyword(invocation, "path")) ?? words[0]);
    const inner = stringOf(keyword(invocation, "module")) ?? (name === "namespace" ? words[0] : undefined) ?? "";
    if (VERB.test(name)) addRoute(place, invocation);
    else if (/^resources?$/.test(name)) for (const word of words) addResource(word, place, invocation);
    else if (name === "namespace" || name === "scope")
      within(
        { ...place, path, modules: [...place.modules, inner], controller: stringOf(keyword(invocation, "controller")) },
        invocation,
      );
    else if (place.resource && (name === "member" || name === "collection"))
      within({ ...place, path: place.resource[name] }, invocation);
    else if (name === "concern") concerns.set(words[0] ?? "", invocation);
    else if (name === "concerns") addConcerns(words, place);
    else within(name === "controller" ? { ...place, controller: words[0] } : place, invocation);
  };

  const handlersOf = (controller: TypeValue, action: string): Closure[] => {
    const self = analysis.types.instanceOf(controller);
    const applying = analysis.types
      .lineage(controller)
      .toReversed()
      .flatMap((type) => filters.get(type) ?? [])
      .filter((filter) => allows(filter, action));
    const named = (macro: string): string[] => applying.filter(({ name }) => name === macro).flatMap(positionalWords);
    const before = named("before_action").filter((filter) => !named("skip_before_action").includes(filter));
    if (!analysis.types.method(controller, action, self)) return [];
    return [...before, action].flatMap((method) => analysis.types.method(controller, method, self) ?? []);
  };

  return {
    call(invocation) {
      const { name, receiver, callee } = invocation;
      // The lines of a file that `draw` loads stand outside any block.
      const place = places.at(-1) ?? (DRAWN_FILE.test(invocation.citation.file) ? TOP : undefined);
      if (callee.kind === "handle" && OPENS_ROUTES.test(callee.path)) within(TOP, invocation);
      else if (place && !receiver) draw(place, invocation);
      else if (receiver?.kind === "type" && /^(?:skip_)?before_action$/.test(name))
        filters.set(receiver, [...(filters.get(receiver) ?? []), invocation]);
      else return undefined;
      return UNKNOWN;
    },
    discover() {
      const controllers = new Map(analysis.types.all().map((type) => [plain(type.definition.name), type]));
      const inModules = new Map(
        [...controllers.values()].map((type) => [plain(type.definition.name.replace(/^\w+::/, "")), type]),
      );
      for (const { name, controller, action, citation, isImplied } of routes) {
        const wanted = `${plain(controller)}controller`;
        // An engine's routes leave out the module that its controllers are in.
        const type = controllers.get(wanted) ?? inModules.get(wanted);
        const handlers = type ? handlersOf(type, action) : [];
        if (handlers.length > 0 || !isImplied) analysis.emit("trigger", { kind: "route", name, citation, handlers });
      }
    },
  };
};
