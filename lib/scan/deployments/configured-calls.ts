import type { Call, EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";

/**
 * What configuration says of a call that it makes with no code: a proxy's or a gateway's route, a config server.
 * A timeout or a retry that it leaves out is unknown.
 */
export interface CallTerms
  extends
    Pick<Call, "protocol" | "library" | "operation">,
    Partial<
      Pick<
        Call,
        "effect" | "timeout" | "retry" | "deadline" | "retries" | "breaker" | "fallback" | "idempotent" | "function"
      >
    > {
  citation: Citation;
}

export function callWith(terms: CallTerms, id: string, from: string, to: string | null): Call {
  const { citation, protocol, library, operation, timeout = null, retry = null, fallback = null } = terms;
  return {
    id,
    file: citation.file,
    line: citation.line,
    endLine: citation.endLine ?? citation.line,
    from,
    to,
    protocol,
    library,
    operation,
    effect: terms.effect ?? "unknown",
    function: terms.function ?? "(configuration)",
    timeout,
    retry,
    deadline: terms.deadline ?? null,
    retries: terms.retries ?? [],
    breaker: terms.breaker ?? null,
    fallback,
    idempotent: terms.idempotent ?? null,
    onError: { outcome: fallback ? "fallback" : "propagated", citation: fallback },
  };
}

/** A route that does nothing but make one of some calls. */
export function routeTo(
  calls: readonly [Call, ...Call[]],
  { id, name, citation }: Pick<EntryPoint, "id" | "name" | "citation">,
): EntryPoint {
  const isChoice = calls.length > 1;
  const reaches = calls.map((call, arm) => ({
    call: call.id,
    path: [{ function: call.function, citation: { file: call.file, line: call.line } }],
    awaited: true,
    conditional: isChoice,
    branches: isChoice ? [{ id, arm }] : [],
    timeout: call.timeout,
    onError: call.onError,
  }));
  return { id, node: calls[0].from, kind: "route", name, function: calls[0].function, citation, reaches };
}
