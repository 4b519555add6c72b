import type { Call } from "@/lib/model/call";
import { type Analysis, analysisOf } from "../../evaluate/analysis";
import type { Framework } from "../../evaluate/framework";
import type { ConfiguredCall, Invocation } from "../../evaluate/machine";
import { defaultBound, retryOf, statedBound } from "../../evaluate/limits";
import { provenanceOf } from "../../evaluate/provenance";
import { select } from "../../evaluate/select";
import { UNKNOWN, type Handle } from "../../evaluate/values";
import { perService } from "../common/service";

const pending = perService((): (() => void)[] => []);

/** The call that a framework makes through a client, with what that client's options and defaults say. */
export function callThrough(
  client: Handle,
  details: Pick<ConfiguredCall, "operation" | "citation" | "effect" | "function">,
  analysis: Analysis,
): void {
  const { library } = client;
  if (!library || library.target?.technology === null) return;
  const subject = { handle: client, links: provenanceOf(client), machine: analysis };
  const bound = statedBound(library.timeout, subject) ?? defaultBound(library.timeout, subject);
  const retry = retryOf(library.retry, subject);
  analysis.emit("call", {
    ...details,
    address: select(client, library.address ?? [], subject.links)?.value ?? UNKNOWN,
    target: library.target,
    protocol: library.protocol,
    library: library.name,
    timeout: bound === "unknown" ? null : bound !== "none",
    deadline: typeof bound === "object" ? bound : null,
    retry: retry === "unknown" ? null : retry !== "none",
    retries: typeof retry === "object" ? [retry] : [],
  });
}

/** Notes a call that a registration leaves to a framework. Its client is asked for once everything is registered. */
export function declareCall(
  { citation, scope }: Invocation,
  operation: string,
  clientOf: () => Handle | undefined,
  effect: Call["effect"] = "unknown",
): void {
  const analysis = analysisOf(scope);
  const linked = scope.activation.function;
  pending(analysis).push(() => {
    const client = clientOf();
    const isKnown = analysis
      .emitted("call")
      .some(
        ({ citation: { file, line }, operation: other }) =>
          file === citation.file && line === citation.line && other === operation,
      );
    if (client && !isKnown) callThrough(client, { operation, citation, effect, function: linked.name }, analysis);
  });
}

export const declaredCalls: Framework = (analysis) => ({
  finish() {
    for (const declare of pending(analysis)) declare();
  },
});
