import type { Analysis } from "../../../evaluate/analysis";
import { UNDETERMINED } from "../../defaults";
import { apacheHttp5 } from "../apache-http";
import { okHttp } from "../okhttp";
import { restClient, restTemplate } from "../spring-http";
import type { ClientLibrary, Limit } from "../../../evaluate/library";
import { someNode, type IrNode } from "../../../ir/walk";
import type { Framework } from "../../../evaluate/framework";
import { provenanceOf } from "../../../evaluate/provenance";
import { argumentAt, optionsOf, type Handle, type Value } from "../../../evaluate/values";
import { applicationOf } from "../application";
import { balancerRetry } from "./balancer";

const ADDS_INTERCEPTOR = /^(?:filters?|\w*[iI]nterceptors?)$|\.getInterceptors\.add$/;
const SETS_TRANSPORT = /^(?:RestTemplate|(?:setR|r)equestFactory|clientConnector)$/;
const LIBRARY_FACTORY = /^(?:HttpComponents|OkHttp3|Jetty|Reactor\w*)ClientHttpRequestFactory$/;
const DETECTED_LIBRARY = /httpclient5|eureka-client|jetty-client|webflux|reactor-netty/;

function addsInterceptor({ name, path }: Handle): boolean {
  return ADDS_INTERCEPTOR.test(name) || ADDS_INTERCEPTOR.test(path);
}

function argumentsOf(links: readonly Handle[]): Value[] {
  const given = links.flatMap(({ call }) => call?.arguments ?? []).flatMap(({ value }) => optionsOf(value));
  return given.flatMap((value) => (value.kind === "list" ? value.items : [value]));
}

/** Whether the code of a client's interceptors speaks of something. What it does there is not followed. */
function interceptorsMention(word: RegExp, links: readonly Handle[]): boolean {
  const code = argumentsOf(links.filter(addsInterceptor)).flatMap((value): IrNode[] => {
    if (value.kind === "handle")
      return (
        value.call?.arguments.flatMap((inner) =>
          inner.value.kind === "closure" ? [inner.value.function.definition] : [],
        ) ?? []
      );
    if (value.kind === "closure") return [value.function.definition];
    return value.kind === "object" && value.type ? [value.type.definition] : [];
  });
  return someNode(code, (node) => "name" in node && word.test(node.name));
}

/** Whether an HTTP client's limits depend on something that was not seen. */
function hasUnseenLimits({ declared, library }: Handle, links: readonly Handle[], analysis: Analysis): boolean {
  const application = applicationOf(analysis);
  const isFromBuilder = links.some(({ name }) => /^(?:builder|create)$|Builder$/.test(name));
  if (declared && !isFromBuilder && !links.some((link) => link.call && !link.declared && link.library)) return true;
  const transports = argumentsOf(links.filter(({ name }) => SETS_TRANSPORT.test(name)));
  const isForeign = (value: Value): boolean =>
    value.kind === "unknown" ||
    (value.kind === "handle" && value.declared) ||
    (value.kind === "object" && /Factory|Connector/.test(value.type?.definition.name ?? ""));
  if (transports.some(isForeign) || interceptorsMention(/timeout/i, links)) return true;

  // From Spring Boot 3 on, builders pick an HTTP library from the class path, and Apache's has a limit of its own.
  const isRecent = (application.bootVersion ?? 3) >= 3;
  const factory = links.find(({ name }) => LIBRARY_FACTORY.test(name));
  if (factory?.name.startsWith("HttpComponents")) return application.bootVersion === undefined;
  if (factory) return !factory.name.startsWith("OkHttp3");
  const picksLibrary = library === restClient || (library === restTemplate && isFromBuilder && isRecent);
  const isChosen = links.some(({ name }) => /^(?:Simple|Jdk)ClientHttpRequestFactory$/.test(name));
  return picksLibrary && !isChosen && application.dependency(DETECTED_LIBRARY) !== undefined;
}

/** A request factory brings the default of the library that it is for. Spring Boot 3 moved to Apache's version 5. */
function defaultOfFactory(links: readonly Handle[], analysis: Analysis): Partial<Limit> {
  const factory = links.find(({ name }) => LIBRARY_FACTORY.test(name))?.name ?? "";
  const isApache5 = factory.startsWith("HttpComponents") && (applicationOf(analysis).bootVersion ?? 0) >= 3;
  const limit = factory.startsWith("OkHttp3") ? okHttp.timeout : isApache5 ? apacheHttp5.timeout : undefined;
  return limit ? { default: limit.default, note: limit.note, source: limit.source } : {};
}

/** What was not seen may add a limit, or change one. It is not taken to lift a limit that the library has by default. */
function withUnseenLength(limit: Limit): Limit {
  return typeof limit.default === "number" ? { ...limit, default: "varies" } : { ...limit, ...UNDETERMINED };
}

function fitted(handle: Handle, library: ClientLibrary, analysis: Analysis): ClientLibrary {
  const links = provenanceOf(handle);
  const isBalanced = library === restTemplate && links.some(({ name }) => name === "LoadBalanced");
  const retry = interceptorsMention(/retr(?:y|ies)|attempt/i, links)
    ? UNDETERMINED
    : isBalanced && balancerRetry("", analysis);
  const usual = { ...library.timeout, ...defaultOfFactory(links, analysis) };
  const timeout = hasUnseenLimits(handle, links, analysis) ? withUnseenLength(usual) : usual;
  return { ...library, retry: retry || library.retry, timeout };
}

/** The parts that an HTTP client is put together from, which may overrule its library's defaults. */
export const httpParts: Framework = (analysis) => ({
  call({ callee, name, arguments: given, citation }) {
    if (callee.kind !== "handle" || callee.library?.protocol !== "http" || callee.resultOf) return undefined;
    // An interceptor passes on the calls that are made through it, and makes none itself.
    if (addsInterceptor(callee)) return analysis.handles.call(callee, given, citation);
    const supplier = argumentAt(given, 0);
    if (name !== "requestFactory" || supplier.kind !== "closure") return undefined;
    return analysis.handles.call(callee, [{ value: analysis.functions.resultOf(supplier) }], citation);
  },
  finish() {
    for (const { outbound } of analysis.outbound) {
      const library = outbound?.handle.library;
      const isBuiltInCode = library && Object.keys(library.operations).length > 0;
      if (outbound?.kind === "request" && isBuiltInCode)
        outbound.handle.library = fitted(outbound.handle, library, analysis);
    }
  },
});
