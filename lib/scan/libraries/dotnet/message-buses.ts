import type { Analysis } from "../../evaluate/analysis";
import { importsModule } from "../common/service";
import { BUSES, anyBus, SENDING_TO_RABBITMQ, TRANSPORTS, onTransport } from "./buses";
import type { ClientLibrary } from "../../evaluate/library";
import type { Framework } from "../../evaluate/framework";
import { annotationText } from "../common/annotated";
import { constant, type Closure, type Handle, type TypeValue, type Value } from "../../evaluate/values";
import { recordOperation } from "../../evaluate/library-calls";
import { isNamed } from "../../evaluate/names";
import { callThrough } from "./declared-calls";
import {
  attributeNamed,
  basesOf,
  callsOn,
  configure,
  freshCall,
  instanceOf,
  methodsNamed,
  ownClasses,
  ownTypeArgument,
} from "./helpers";
import { citationOf, classesOf } from "../common/classes";

const CONSUMER_BASE = /^(?:IConsumer|IHandleMessages|IAmStartedByMessages)$/;

interface Consumer {
  name: string;
  handler: Closure;
  library: ClientLibrary | undefined;
}

/** MassTransit and its like, whose start-up code chooses the broker and whose consumers are classes. */
export const messageBuses: Framework = (analysis) => {
  const { handles } = analysis;
  const registered = new Set<TypeValue>();
  let hasOutbox = false;
  let transport: { technology: string; options: Handle } | undefined;
  const connected = (client: Handle, library: ClientLibrary): Handle => {
    const bus = handles.derive(client);
    if (transport) handles.attach(bus, transport.options);
    bus.library = transport ? onTransport(library, transport.technology) : null;
    return bus;
  };

  const consume = ({ name, handler, library }: Consumer): void => {
    const title = handler.function.name;
    const citation = citationOf(handler);
    analysis.emit("trigger", { kind: "consumer", name, citation, handlers: [handler] });
    const details = { operation: `consume ${name}`, effect: "consume", function: title, citation } as const;
    if (library) callThrough(connected(handles.root("Consumer"), library), details, analysis);
    // MassTransit moves a message that fails to an error queue, unless it is told to discard it.
    const options = library?.name === "MassTransit" ? transport?.options : undefined;
    if (!options?.call || callsOn(options, /^Discard/).length > 0) return;
    const trait = { node: analysis.service, function: title, subject: `${name}_error`, calls: [], entryPoints: [] };
    analysis.emit("trait", { kind: "dead-letter", ...trait, citations: [options.call.citation] });
  };
  return {
    call(invocation) {
      const { name, callee, citation, expression } = invocation;
      const consumer = /^(?:Add)?Consumer$/.test(name) && ownTypeArgument(invocation, 0);
      if (consumer) registered.add(consumer);
      hasOutbox ||= name.endsWith("Outbox");
      const [technology] = Object.entries(TRANSPORTS).find(([, names]) => isNamed(names, name)) ?? [];
      if (technology) {
        const options = freshCall("Transport", invocation);
        if (!transport || isDeployed(technology, analysis)) transport = { technology, options };
        configure(options, invocation);
        return options;
      }
      if (callee.kind !== "handle" || callee.resultOf || !callee.library || !BUSES.includes(callee.library))
        return undefined;
      if (!isNamed(callee.library.operations.publish, name)) return undefined;
      const bus = connected(callee, callee.library);
      const isDirect = callee.library.name === "MassTransit" && transport?.technology === "rabbitmq" && !hasOutbox;
      if (bus.library && isDirect && name !== "GetResponse") bus.library = { ...bus.library, ...SENDING_TO_RABBITMQ };
      const message = expression.typeArguments?.[0]?.name ?? messageName(invocation.arguments[0]?.value, analysis);
      const tokens = invocation.arguments.filter(({ value }) => value.kind === "context");
      const handle = handles.call(bus, [{ value: constant(message ?? null) }, ...tokens], citation);
      // With no broker it is delivered inside the process.
      return bus.library ? recordOperation(handle, "publish", invocation) : handle;
    },
    discover() {
      for (const type of new Set([...ownClasses(analysis), ...registered]))
        for (const consumer of consumersIn(type, analysis)) consume(consumer);

      for (const type of importsModule(analysis, /^Wolverine/) ? classesOf(analysis) : [])
        for (const consumer of wolverineHandlersIn(type, analysis)) consume(consumer);
    },
    // A bus connects as the service starts, whether or not its messages were found.
    finish() {
      const libraries = [
        ...analysis.outbound.map(({ outbound }) => outbound?.handle.library),
        ...analysis.emitted("call"),
      ];
      const citation = transport?.options.call?.citation;
      if (!citation || libraries.some((library) => library?.target?.technology === transport?.technology)) return;
      callThrough(
        connected(handles.root("Bus"), anyBus),
        { operation: "connect", effect: "connect", citation },
        analysis,
      );
    },
  };
};

function isDeployed(wanted: string, { deployedNodes }: Analysis): boolean {
  return [...deployedNodes.values()].some(({ technology }) => technology === wanted);
}

function messageName(message: Value | undefined, { settings }: Analysis): string | undefined {
  return message?.kind === "object" ? message.type?.definition.name : message && settings.describe(message);
}

function libraryNamed(wanted: string): ClientLibrary | undefined {
  return BUSES.find(({ name }) => name === wanted);
}

/** Wolverine finds its handlers by their names, and gives each the messages of its first parameter's type. */
function wolverineHandlersIn(type: TypeValue, analysis: Analysis): Consumer[] {
  if (!/(?:Handler|Consumer)$/.test(type.definition.name) || type.definition.bases.length > 0) return [];
  const methods = analysis.types.methodsOf(type, instanceOf(type, analysis), ({ name }) =>
    /^(?:Handle|Consume)(?:Async)?$/.test(name),
  );
  return methods.flatMap((handler) => {
    const name = handler.function.definition.parameters[0]?.type?.name;
    return name ? [{ name, handler, library: libraryNamed("Wolverine") }] : [];
  });
}

function consumersIn(type: TypeValue, analysis: Analysis): Consumer[] {
  const bases = basesOf(type, analysis).filter(({ name }) => CONSUMER_BASE.test(name));
  const subscribes = type.definition.methods.some(({ annotations }) => attributeNamed(annotations, /^CapSubscribe$/));
  if (bases.length === 0 && !subscribes) return [];
  const instance = instanceOf(type, analysis);
  const methods = analysis.types.methodsOf(type, instance);
  const implemented = bases.flatMap(({ name: base, arguments: [message] = [] }) => {
    const takesMessage = ({ function: { definition } }: Closure): boolean => {
      const parameter = definition.parameters[0]?.type;
      return (
        /^(?:Consume|Handle)$/.test(definition.name) && (parameter?.arguments?.[0] ?? parameter)?.name === message?.name
      );
    };
    const handler = methods.find(takesMessage) ?? methodsNamed(instance, ["Consume", "Handle"])[0];
    const library = libraryNamed(base === "IConsumer" ? "MassTransit" : "NServiceBus and Rebus");
    return handler && message ? [{ name: message.name, handler, library }] : [];
  });
  const annotated = methods.flatMap((handler) => {
    const attribute = attributeNamed(handler.function.definition.annotations, /^CapSubscribe$/);
    const name = attribute && (annotationText(attribute, ["(0)"], handler.scope) ?? handler.function.name);
    return name ? [{ name, handler, library: libraryNamed("CAP") }] : [];
  });
  return [...implemented, ...annotated];
}
