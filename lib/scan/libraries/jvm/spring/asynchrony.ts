import type { Framework } from "../../../evaluate/framework";
import type { Step } from "../../../evaluate/machine";

const WAITS = /^(?:get|join|await\w*|block\w*|getNow)$/;

/** A Kafka send, like any call that returns a future, is waited for only when code asks for its result. */
function isDroppedFuture({ outbound, protections }: Step): boolean {
  if (!outbound) return false;
  const { library, name, path, attachments = [] } = outbound.handle;
  const isKafkaSend =
    library?.protocol === "kafka" && outbound.kind === "publish" && !/Reactive|KafkaSender/.test(path);
  const isWaitedFor =
    protections.some(({ deadline }) => deadline) || attachments.some((later) => WAITS.test(later.name));
  // Retrofit's request is recorded where it is built, and `enqueue` is called on that.
  const isEnqueued = name === "enqueue" || attachments.some((later) => later.name === "enqueue");
  return isEnqueued || (isKafkaSend && !isWaitedFor);
}

/** Work that its caller does not wait for: `@Async` methods, and sends whose future is dropped. */
export const asynchrony: Framework = (analysis) => ({
  finish() {
    for (const step of analysis.outbound) if (isDroppedFuture(step)) step.manner = "detached";
    for (const [{ definition }, activations] of analysis.functions.activations) {
      const isAsync =
        definition.annotations?.some(({ name }) => name === "Async") && (definition.returns?.name ?? "void") === "void";
      // A call from the same object passes no proxy, and so runs at once.
      for (const { callers, self } of isAsync ? activations.values() : []) {
        for (const step of callers) if (step.from.self !== self) step.manner = "detached";
      }
    }
  },
});
