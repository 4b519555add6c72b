import type { Citation } from "@/lib/model/citation";
import { groupBy } from "@/lib/model/collections";
import { closuresIn } from "../../evaluate/callbacks";
import type { Framework } from "../../evaluate/framework";
import { UNKNOWN, argumentAt, optionsOf, type Closure, type Value } from "../../evaluate/values";
import { citationOf } from "./classes";

const REGISTERS = /^(?:Register(\w+)Server|add_(\w+)Servicer_to_server)$/;
const GATEWAY = /^Register(\w+)HandlerServer$/;
const TONIC_SERVER = /(\w+)Server\.(?:new|with_interceptor|from_arc)$/;
const SERVER_BASE = /(?:^|\.)(\w+?)(?:CoroutineImplBase|ImplBase|Base|Servicer)$/;

/** gRPC services, by the generated function that registers them or the generated class that they extend. */
export const grpcServers: Framework = (analysis) => {
  const methodsOf = (implementation: Value): [string, Closure[]][] =>
    optionsOf(implementation).flatMap((object): [string, Closure[]][] => {
      if (object.kind !== "object") return [];
      if (!object.type) return [...object.fields].map(([name, value]) => [name, closuresIn([{ value }], 1)]);
      const methods = analysis.types.lineage(object.type).flatMap((type) => analysis.types.methodsOf(type, object));
      // A method hides those of its name in the types that it extends or embeds.
      return [...groupBy(methods, (method) => method.function.definition.name)].flatMap(([name, all]) =>
        all.filter(({ owner }) => owner === all[0]?.owner).map((method): [string, Closure[]] => [name, [method]]),
      );
    });

  const serve = (service: string, implementation: Value, fallback: Citation): void => {
    if (service === "Health" || analysis.emitted("served").includes(service)) return;
    analysis.emit("served", service);
    for (const [name, handlers] of methodsOf(implementation)) {
      const handler = handlers[0]?.function;
      const looksRemote = handler?.definition.parameters.length === 2 && (!handler.owner || /^[A-Z]/.test(name));
      const method = analysis.protos.has(service) ? analysis.protos.method(service, name) : looksRemote && name;
      const citation = handler ? citationOf(handler) : fallback;
      if (method && handler)
        analysis.emit("trigger", { kind: "rpc", name: `${service}.${method}`, citation, handlers });
    }
  };

  /** `proto.CartService.service` when loaded at run time, and `CartServiceService` when generated. */
  const serviceIn = (definition: Value): string | undefined => {
    if (definition.kind !== "handle") return undefined;
    return definition.name === "service" ? definition.parent?.name : definition.name.replace(/Service$/, "");
  };

  /** Connect's `router.service(CartService, implementation)` and `NewCartServiceHandler(implementation)`. */
  const connectService = (name: string, first: Value): string | undefined => {
    const service = name === "service" && first.kind === "handle" ? first.name : /^New(\w+)Handler$/.exec(name)?.[1];
    return service && analysis.protos.has(service) ? service : undefined;
  };

  return {
    call({ name, callee, arguments: given, citation }) {
      const tonicService = callee.kind === "handle" ? TONIC_SERVER.exec(callee.path)?.[1] : undefined;
      if (tonicService && analysis.protos.has(tonicService)) serve(tonicService, argumentAt(given, 0), citation);
      // grpc-gateway's in-process form takes a context and its router before the implementation.
      const gatewayService = given.length === 3 ? GATEWAY.exec(name)?.[1] : undefined;
      if (gatewayService) {
        serve(gatewayService, argumentAt(given, 2), citation);
        return UNKNOWN;
      }
      const [, goService, pythonService] = REGISTERS.exec(name) ?? [];
      const nodeService =
        name === "addService" && given.length === 2
          ? serviceIn(argumentAt(given, 0))
          : connectService(name, argumentAt(given, 0));
      const microService = given.length === 2 ? /^Register(\w+)Handler$/.exec(name)?.[1] : undefined;
      const service =
        goService ??
        (microService && analysis.protos.has(microService) ? microService : undefined) ??
        pythonService ??
        nodeService;
      if (!service) return undefined;
      serve(service, argumentAt(given, pythonService || name.startsWith("New") ? 0 : 1), citation);
      return UNKNOWN;
    },
    discover() {
      for (const type of analysis.types.all()) {
        const service = type.definition.bases
          .map(({ name }) => SERVER_BASE.exec(name)?.[1])
          .find((name) => name && analysis.protos.has(name));
        const citation = citationOf(type);
        if (service && analysis.modules.owns(type.file)) serve(service, analysis.types.instanceOf(type), citation);
      }
    },
  };
};
