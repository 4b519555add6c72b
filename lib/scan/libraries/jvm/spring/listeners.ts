import type { Citation } from "@/lib/model/citation";
import type { Analysis } from "../../../evaluate/analysis";
import { sqs } from "../aws";
import { serviceBus } from "../azure";
import { kafkaConsumer } from "../kafka";
import { springAmqp } from "../rabbitmq";
import type { ClientLibrary } from "../../../evaluate/library";
import type { Framework } from "../../../evaluate/framework";
import { select } from "../../../evaluate/select";
import { argumentAt, stringOf, type Closure } from "../../../evaluate/values";
import { stated } from "../application/stated";
import { annotatedMethods, methodNote, onInstance, typeNote, type Note } from "../annotations";
import { binderOf, jmsOf } from "./auto-configuration";
import { isForDevelopment } from "./beans";
import { connectionTo } from "./configured-calls";

const LISTENERS: Record<string, (analysis: Analysis) => ClientLibrary | null> = {
  KafkaListener: () => kafkaConsumer,
  RabbitListener: () => springAmqp,
  JmsListener: jmsOf,
  SqsListener: () => sqs,
  ServiceBusListener: () => serviceBus,
  StreamListener: binderOf,
  Incoming: binderOf,
};
const ANNOTATIONS = Object.keys(LISTENERS).join(" ");

function destinationOf(binding: string, analysis: Analysis): string {
  return (
    stated(analysis, `spring.cloud.stream.bindings.${binding}.destination`, `mp.messaging.incoming.${binding}.topic`)
      ?.text || binding
  );
}

function sourceOf(note: Note, analysis: Analysis): string | undefined {
  const [binding] = note.values("bindings", "queuesToDeclare");
  const queue =
    binding?.kind === "handle" ? select(binding, ["Queue(0)", "Queue(*).value", "Queue(*).name"]) : undefined;
  if (queue) return analysis.settings.describe(analysis.settings.expand(stringOf(queue.value) ?? "", note.citation));
  const written = note
    .texts("topics", "topicPattern", "queues", "destination", "queueNames", "target", "value")
    .join(", ");
  return written ? destinationOf(written, analysis) : undefined;
}

/** Methods and function beans that a broker's messages are handed to. */
export const listeners: Framework = (analysis) => {
  const connections: { library: ClientLibrary; citation: Citation; operation: string; handler: Closure }[] = [];
  const listen = (library: ClientLibrary, name: string, handler: Closure, citation: Citation): void => {
    analysis.emit("trigger", { kind: "consumer", name, citation, handlers: [handler] });
    connections.push({ library, citation, operation: `listen ${name}`, handler });
  };

  const addFunctions = (binder: ClientLibrary): void => {
    const defined = stated(
      analysis,
      "spring.cloud.function.definition",
      "spring.cloud.stream.function.definition",
    )?.text.split(/\s*[;|,]\s*/);
    for (const { note, type, method } of annotatedMethods(analysis, "Bean")) {
      const { name, returns } = method.function.definition;
      const shape = /^(?:Bi)?(Consumer|Function|Supplier)$/.exec(returns?.name ?? "")?.[1];
      if (!shape || (defined && !defined.includes(name))) continue;
      const [bean, { citation }] = [analysis.functions.resultOf(onInstance(method, type)), note];
      const handler = bean.kind === "closure" ? bean : method;
      if (shape !== "Supplier") listen(binder, destinationOf(`${name}-in-0`, analysis), handler, citation);
      const operation = `send ${destinationOf(`${name}-out-0`, analysis)}`;
      if (shape !== "Consumer")
        analysis.emit("call", { ...connectionTo(binder, citation, analysis), operation, effect: "publish" });
    }
  };

  return {
    discover() {
      for (const { note: own, type, method } of annotatedMethods(
        analysis,
        `${ANNOTATIONS} KafkaHandler RabbitHandler`,
      )) {
        const note = methodNote(method, ANNOTATIONS) ?? typeNote(type, ANNOTATIONS);
        const library = note && LISTENERS[note.name]?.(analysis);
        if (note && library && !isForDevelopment(type))
          listen(library, sourceOf(note, analysis) ?? method.function.name, onInstance(method, type), own.citation);
      }
      const binder = binderOf(analysis);
      if (binder) addFunctions(binder);
    },
    /** `new MessageListenerAdapter(receiver, "method")` stands for that method. */
    call({ name, arguments: given, scope }) {
      if (name !== "MessageListenerAdapter") return undefined;
      const method = analysis.member(argumentAt(given, 0), stringOf(argumentAt(given, 1)) ?? "handleMessage", scope);
      return method.kind === "closure" ? method : undefined;
    },
    // By now the code that builds a connection factory has been seen.
    finish() {
      for (const { library, citation, operation, handler } of connections) {
        analysis.emit("call", {
          ...connectionTo(library, citation, analysis),
          operation,
          effect: "consume",
          function: handler.function.name,
        });
      }
    },
  };
};
