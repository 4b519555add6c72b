import type { Analysis } from "../../../../evaluate/analysis";
import { deadlineOf } from "../../../../evaluate/durations";
import { enabledBy } from "../../../../evaluate/framework";
import type { Scope } from "../../../../evaluate/machine";
import { provenanceOf } from "../../../../evaluate/provenance";
import { select } from "../../../../evaluate/select";
import {
  UNKNOWN,
  argumentAt,
  concatenate,
  constant,
  stringOf,
  type Handle,
  type Value,
} from "../../../../evaluate/values";
import { breakerDeadline } from "../breaker-limits";
import { filtered, upstream } from "./cloud-gateway";
import { addRoute, type GatewayRoute } from "./route";
import type { Citation } from "@/lib/model/citation";
import type { CallExpression } from "../../../../ir/nodes";
import { lastName, walk } from "../../../../ir/walk";
import { statedDeadline } from "../../application/stated";
import { applicationOf } from "../../application";

/** The calls of one route. Those of the routes before it are in the same chain, and were made before its own start. */
function linksOfRoute(end: Handle): Handle[] {
  const links = provenanceOf(end);
  const start = links.find(({ name, call }) => name === "route" && call);
  return links.filter(({ id }) => id > (start?.id ?? 0));
}

function isResponseTimeout({ name, call }: Handle): boolean {
  const key = argumentAt(call?.arguments ?? [], 0);
  return name === "metadata" && /response.timeout/i.test(key.kind === "handle" ? key.name : (stringOf(key) ?? ""));
}

function retryOf(filter: Handle, links: Handle[], analysis: Analysis): GatewayRoute["retry"] {
  const count = select(filter, ["setRetries(0)", "(0)"], links)?.value;
  const further = analysis.settings.numberOf(count ?? UNKNOWN)?.value;
  const chosen = links
    .find(({ name, call }) => name === "setMethods" && call)
    ?.call?.arguments.map(({ value }) => (value.kind === "handle" ? value.name : ""));
  const backoff = links.some(({ name }) => name === "setBackoff") ? "exponential" : "none";
  const policy = {
    attempts: further === undefined ? null : further + 1,
    backoff,
    jitter: null,
    origin: "code",
    citation: filter.call?.citation ?? null,
    note: null,
  } as const;
  return { policy, methods: links.some(({ name }) => name === "allMethods") ? ["POST"] : (chosen ?? ["GET"]) };
}

function addBuiltRoute(end: Handle, route: Pick<GatewayRoute, "address" | "citation">, analysis: Analysis): void {
  const links = linksOfRoute(end);
  const filterNamed = (pattern: RegExp): Handle | undefined =>
    links.find(({ name, call }) => call && pattern.test(name));
  const textOf = (selector: string): string | undefined =>
    analysis.settings.describe(select(end, [selector], links)?.value ?? UNKNOWN);
  const [common, breaker, retry] = [
    filtered(undefined, analysis),
    filterNamed(/^(?:circuitBreaker|hystrix)$/),
    filterNamed(/^retry$/),
  ];
  const limit = links.find(isResponseTimeout)?.call;
  // Default filters apply only to the routes in settings.
  addRoute(
    {
      ...route,
      library: common.library,
      path: textOf("path(0)") ?? "/**",
      deadlines: [
        limit ? deadlineOf(argumentAt(limit.arguments, 1), limit.citation, analysis) : common.deadlines[0],
        breaker && breakerDeadline(textOf("setName(0)") ?? "", analysis),
      ],
      retry: retry && retryOf(retry, links, analysis),
      breaker: breaker?.call?.citation,
      fallback: filterNamed(/^setFallbackUri$/)?.call?.citation,
    },
    analysis,
  );
}

/** The servlet gateway's routes. Filters are attributed only where one function builds one route. */
function addFunctionalRoute(address: Value, citation: Citation, scope: Scope, analysis: Analysis): void {
  const calls: CallExpression[] = [];
  walk(scope.activation.function.definition.body ?? [], (node) => void (node.kind === "call" && calls.push(node)));
  const named = (pattern: RegExp): CallExpression[] => calls.filter(({ callee }) => pattern.test(lastName(callee)));
  const textIn = (call: CallExpression | undefined): string | undefined => {
    const first = call?.arguments[0]?.value;
    return first?.kind === "literal" ? String(first.value) : undefined;
  };
  const library = "Spring Cloud Gateway";
  const [breaker] = named(/^circuitBreaker$/);
  const deadlines = [
    statedDeadline(
      analysis,
      "spring.cloud.gateway.mvc.http-client.read-timeout",
      "spring.http.client.read-timeout",
      "spring.http.clients.read-timeout",
    ),
    breaker && breakerDeadline(textIn(breaker) ?? "", analysis),
  ];
  // Apache's client has a limit of its own, and Spring Boot picks it when it is on the class path.
  const mayBeBounded = !deadlines.some(Boolean) && applicationOf(analysis).dependency(/httpclient5|eureka-client/);
  if (mayBeBounded || named(/^https?$/).length > 1 || named(/^retry$/).length > 0) {
    const call = { protocol: "http", library, operation: "request" };
    analysis.emit("call", { ...call, address, citation });
    return;
  }
  const place = breaker && { ...citation, line: breaker.line };
  const fallback = breaker?.arguments[1] && place;
  const path = textIn(named(/^(?:path|GET|POST|PUT|DELETE)$/)[0]) ?? "/**";
  addRoute({ library, address, path, citation, deadlines, breaker: place, fallback }, analysis);
}

/** Spring Cloud Gateway's routes that are written in code. */
export const routeBuilder = enabledBy(["org.springframework"], (analysis) => ({
  call(invocation) {
    const { callee, name, arguments: given, citation } = invocation;
    if (name !== "route" || callee.kind !== "handle" || !callee.path.includes("RouteLocatorBuilder")) return undefined;
    const route = analysis.handles.call(callee, given, citation);
    analysis.callBack(given.at(-1)?.value ?? UNKNOWN, [analysis.handles.derive(route)], invocation);
    return route;
  },
  called(handle, { arguments: given, citation, expression, scope }) {
    const written = argumentAt(given, 0);
    const place = { ...citation, line: expression.endLine };
    if (handle.name === "uri" && handle.path.includes("RouteLocatorBuilder")) {
      const address = upstream(written, analysis);
      if (address) addBuiltRoute(handle, { address, citation: place }, analysis);
    }
    if (given.length !== 1 || !/^(?:http|https|uri|lb)$/.test(handle.name)) return;
    if (
      handle.library ||
      !scope.activation.function.file.imports.some(({ module }) => module.includes("gateway.server.mvc"))
    )
      return;
    const address = handle.name === "lb" ? concatenate([constant("lb://"), written]) : written;
    addFunctionalRoute(address, place, scope, analysis);
  },
}));
