import type { Citation } from "@/lib/model/citation";
import { chainFrom, groupBy, uniqueBy } from "@/lib/model/collections";
import { enabledBy } from "../../evaluate/framework";
import { joinPaths } from "../common/routes";
import type { Invocation } from "../../evaluate/machine";
import {
  UNKNOWN,
  argumentAt,
  optionsOf,
  stringOf,
  type Closure,
  type Handle,
  type TypeValue,
  type Value,
} from "../../evaluate/values";
import { itemsOf, pathOf } from "../common/values";
import { actionsOf } from "./generic-views";
import { keyword, routePath } from "./values";
import { methodsOfView } from "./views";

const PATTERN = /^django\.(?:conf\.)?urls\.(?:path|re_path|url)$/;
const INCLUDE = /^django\.(?:conf\.)?urls\.include$/;
const ON_ONE_RECORD = /^(?:retrieve|update|partial_update|destroy)$/;

/** Django's URL patterns, with their includes and the routers of its REST framework. */
export const djangoUrls = enabledBy(["django", "rest_framework"], (analysis) => {
  const patterns: Handle[] = [];
  /** For a file or a router, the pattern that includes it. */
  const includers = new Map<string | Handle, Handle>();
  const partOf = ({ call }: Handle, position: number): Value =>
    argumentAt(call?.arguments ?? [], position, ["route", "view"][position]);

  const routerOf = ({ name, parent }: Handle): Handle | null => (name === "register" && parent?.parent) || null;
  const includerOf = (pattern: Handle): Handle | undefined =>
    includers.get(routerOf(pattern) ?? pattern) ?? includers.get(pattern.call?.citation.file ?? "");
  const routeOf = (innermost: Handle): string =>
    chainFrom(innermost, includerOf).reduceRight((prefix, pattern) => {
      const own = stringOf(partOf(pattern, 0))?.replace(/^\^|(?:\/\?)?\$$/g, "");
      return routePath(prefix, routerOf(pattern) ? `${own ?? ""}/` : own);
    }, "");
  const noteIncluded = (included: Value, pattern: Handle, invocation: Invocation): void => {
    const name = stringOf(included);
    const target = name ? analysis.modules.import(name, invocation.scope.activation.function.file) : included;
    if (target.kind === "module") for (const { path } of target.files) includers.set(path, pattern);
    if (included.kind === "handle")
      includers.set(included.name === "urls" ? (included.parent ?? included) : included, pattern);
    for (const item of itemsOf(included)) noteIncluded(item, pattern, invocation);
  };
  const add = (name: string, handlers: Closure[], citation: Citation): void =>
    void analysis.emit("trigger", { kind: "route", name, citation, handlers });

  const methodsAllowed = ({ function: { definition }, scope }: Closure): string[] => {
    const names = (definition.annotations ?? []).flatMap((annotation) => {
      if (/^require_(?:GET|POST)$/.test(annotation.name)) return annotation.name.slice(8);
      if (!/(?:api_view|require_http_methods|action)$/.test(annotation.name)) return [];
      const given = analysis.annotation(annotation, scope).call?.arguments ?? [];
      const listed = itemsOf(argumentAt(given, 0, "methods")).flatMap((item) => stringOf(item)?.toUpperCase() ?? []);
      return listed.length > 0 ? listed : ["GET"];
    });
    return names.length > 0 ? names : ["*"];
  };
  const addView = (view: TypeValue, pattern: Handle, citation: Citation): void => {
    const route = routeOf(pattern);
    const isRouted = pattern.name === "register";
    const nameOf = (http: string, method: string): string =>
      `${http} ${routePath(route, isRouted && ON_ONE_RECORD.test(method) ? "<pk>/" : "")}`;
    const answers = [
      ...actionsOf(view, analysis).map(({ action, handlers }) => ({
        name: nameOf(action.http, action.method),
        handlers,
      })),
      ...methodsOfView(view, analysis).map(({ method, handler }) => ({
        name: nameOf(method, handler.function.definition.name),
        handlers: [handler],
      })),
    ];
    for (const [name, parts] of groupBy(answers, (answer) => answer.name))
      add(
        name,
        parts.flatMap(({ handlers }) => handlers),
        citation,
      );
    const owners = isRouted ? analysis.types.lineage(view) : [];
    const methods = owners.flatMap((owner) => analysis.types.methodsOf(owner, analysis.types.instanceOf(view)));
    for (const handler of uniqueBy(methods, (method) => method.function.definition.name)) {
      const action = handler.function.definition.annotations?.find(({ name }) => name === "action");
      if (!action) continue;
      const given = analysis.annotation(action, handler.scope).call?.arguments ?? [];
      const detail = keyword(given, "detail");
      const path = joinPaths(
        route,
        detail.kind === "constant" && detail.value ? "<pk>" : "",
        stringOf(keyword(given, "url_path")) ?? handler.function.definition.name,
      );
      for (const method of methodsAllowed(handler)) add(`${method} ${path}/`, [handler], citation);
    }
  };

  const addMapped = (view: TypeValue, methods: Map<string, Value>, pattern: Handle, citation: Citation): void => {
    for (const [http, mapped] of methods) {
      const name = stringOf(mapped) ?? "";
      const own = analysis.types.method(view, name, analysis.types.instanceOf(view));
      const inherited = actionsOf(view, analysis).find(({ action }) => action.method === name)?.handlers;
      add(`${http.toUpperCase()} ${routeOf(pattern)}`, own ? [own] : (inherited ?? []), citation);
    }
  };

  return {
    call(invocation) {
      const { callee, receiver, name, arguments: given, citation } = invocation;
      if (name === "as_view" && receiver?.kind === "type") {
        const actions = argumentAt(given, 0);
        // A view set is told which of its methods answers each HTTP method.
        return actions.kind === "object" ? { ...actions, type: receiver } : receiver;
      }
      const path = pathOf(invocation);
      if (/^django\.(?:views|contrib\.auth)\.decorators\./.test(path) && given[0]?.value.kind !== "list")
        return given[0]?.value;
      const isPattern = PATTERN.test(path) || /^rest_framework.*Router\.register$/.test(path);
      if (callee.kind !== "handle" || !(isPattern || INCLUDE.test(path))) return undefined;
      if (!isPattern) return { kind: "list", items: [given[0]?.value ?? UNKNOWN] };
      const pattern = analysis.handles.call(callee, given, citation);
      patterns.push(pattern);
      for (const included of itemsOf(partOf(pattern, 1))) noteIncluded(included, pattern, invocation);
      return pattern;
    },
    discover() {
      for (const pattern of patterns) {
        const citation = pattern.call?.citation;
        for (const view of citation ? optionsOf(partOf(pattern, 1)) : []) {
          if (view.kind === "type" && citation) addView(view, pattern, citation);
          if (view.kind === "object" && view.type && citation) addMapped(view.type, view.fields, pattern, citation);
          if (view.kind !== "closure" || !citation) continue;
          for (const method of methodsAllowed(view)) add(`${method} ${routeOf(pattern)}`, [view], citation);
        }
      }
    },
  };
});
