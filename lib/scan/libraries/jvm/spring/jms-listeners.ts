import type { Citation } from "@/lib/model/citation";
import { enabledBy } from "../../../evaluate/framework";
import { provenanceOf } from "../../../evaluate/provenance";
import { select } from "../../../evaluate/select";
import { argumentAt, optionsOf, type Closure, type Handle } from "../../../evaluate/values";
import { citationOf, classesOf, derivesFrom, handlerOf } from "../../common/classes";
import { closuresIn } from "../../../evaluate/callbacks";
import { jmsOf } from "./auto-configuration";
import { configuredTrait, connectionTo } from "./configured-calls";

const CONTAINER = /^Default(?:JmsListenerContainerFactory|MessageListenerContainer)$/;
/** With none of these, Spring's default container acknowledges a message before it calls the listener. */
const SETTLES_LATER = /^(?:setSessionTransacted|setTransactionManager|setSessionAcknowledgeMode(?:Name)?|configure)$/;

/** JMS consumers that no `@JmsListener` declares, and the containers that settle a message before it is handled. */
export const jmsListeners = enabledBy(
  ["org.springframework.jms", "org.springframework.integration.jms", "javax.jms", "jakarta.jms"],
  (analysis) => {
    const consumers: { name: string; citation: Citation }[] = [];
    const containers: Handle[] = [];
    let settlesLater = false;

    const listen = (name: string, handlers: Closure[], citation: Citation): void => {
      analysis.emit("trigger", { kind: "consumer", name, citation, handlers });
      consumers.push({ name, citation });
    };
    const settleEarly = (subject: string, citation: Citation, advice: string, entryPoints: string[] = []): void => {
      const trait = configuredTrait(analysis, "acknowledged-on-delivery", subject, citation);
      analysis.emit("trait", { ...trait, entryPoints, advice });
    };
    /** Spring Integration's adapter is done with a message once the flow's next channel has taken it. */
    const addFlow = (flow: Handle, adapter: Handle, name: string): void => {
      if (!adapter.call || consumers.some((consumer) => consumer.name === name)) return;
      const links = provenanceOf(flow).flatMap(({ call, name: step }) => (call ? { step, given: call.arguments } : []));
      listen(
        name,
        links.flatMap(({ step, given }) => (step === "handle" ? closuresIn(given, 0) : [])),
        adapter.call.citation,
      );
      const channels = links.flatMap(({ step, given }) =>
        /^(?:channel|outputChannel)$/.test(step) ? optionsOf(argumentAt(given, 0)) : [],
      );
      if (!channels.some((channel) => channel.kind === "handle" && /(?:Queue|Executor)Channel/.test(channel.path)))
        return;
      const advice =
        "handle each message on the listener's own thread, through a direct channel, and acknowledge it afterwards";
      settleEarly(name, adapter.call.citation, advice, [`${analysis.service}:${name}`]);
    };

    return {
      called(handle, { scope, arguments: given }) {
        if (CONTAINER.test(handle.name)) containers.push(handle);
        const first = argumentAt(given, 0);
        const isDefault =
          first.kind === "constant"
            ? first.value === false
            : first.kind === "handle" && first.name === "AUTO_ACKNOWLEDGE";
        settlesLater ||= SETTLES_LATER.test(handle.name) && !isDefault && /jms/i.test(handle.path);
        if (handle.name !== "get" || !handle.path.includes("IntegrationFlow")) return;
        const adapter = provenanceOf(handle).find(({ name, call }) => call && name === "messageDrivenChannelAdapter");
        const destination = adapter && select(handle, ["destination(0)"])?.value;
        const name =
          (destination && analysis.settings.describe(destination)) ?? scope.activation.function.definition.name;
        if (adapter) addFlow(handle, adapter, name);
      },
      discover() {
        for (const type of classesOf(analysis)) {
          const isListener =
            derivesFrom(type, "MessageListener SessionAwareMessageListener", analysis) &&
            type.file.imports.some(({ module }) => /\.jms\b/.test(module));
          const handler = isListener && handlerOf(type, ["onMessage"], analysis);
          if (handler) listen(type.definition.name, [handler], citationOf(type));
        }
      },
      finish() {
        for (const { name, citation } of consumers)
          analysis.emit("call", {
            ...connectionTo(jmsOf(analysis), citation, analysis),
            operation: `listen ${name}`,
            effect: "consume",
          });
        const container = containers[0]?.call;
        if (!container || settlesLater) return;
        const listening = analysis
          .emitted("call")
          .filter(({ protocol, effect }) => protocol === "jms" && effect === "consume");
        const entryPoints = listening.map(({ operation }) => `${analysis.service}:${operation.replace("listen ", "")}`);
        const advice = "call `setSessionTransacted(true)`, so that a message whose listener throws is delivered again";
        if (entryPoints.length > 0) settleEarly("JMS", container.citation, advice, entryPoints);
      },
    };
  },
);
