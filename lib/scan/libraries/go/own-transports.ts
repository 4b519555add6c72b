import type { Framework } from "../../evaluate/framework";
import type { Protection, Value } from "../../evaluate/values";
import { optionsOf } from "../../evaluate/values";
import { lastName, someNode, walk } from "../../ir/walk";

/** How many transports deep, each wrapping the next, a retry is looked for. */
const DEEPEST_WRAPPER = 3;

/** A `RoundTripper` of the service's own that sends in a loop repeats every request of the client that has it. */
export const ownTransports: Framework = ({ types }) => {
  const retriesIn = (transport: Value, depth: number): Protection[] => {
    if (transport.kind !== "object" || !transport.type || depth > DEEPEST_WRAPPER) return [];
    const roundTrip = types.method(transport.type, "RoundTrip", transport)?.function;
    if (!roundTrip) return [];
    const found: Protection[] = [];
    walk(roundTrip.definition.body ?? [], (loop) => {
      if (loop.kind !== "loop") return;
      if (!someNode(loop.body, (node) => node.kind === "call" && lastName(node.callee) === "RoundTrip")) return;
      const citation = { file: roundTrip.file.path, line: loop.line };
      found.push({ retry: { attempts: null, backoff: null, jitter: null, origin: "code", citation, note: null } });
    });
    const wrapped = [...transport.fields.values()].flatMap(optionsOf);
    return [...found, ...wrapped.flatMap((inner) => retriesIn(inner, depth + 1))];
  };
  return {
    built(client) {
      if (client.path !== "net/http.Client") return;
      const transport = client.call?.arguments.find(({ name }) => name === "Transport")?.value;
      const retries = transport ? optionsOf(transport).flatMap((option) => retriesIn(option, 0)) : [];
      if (retries.length > 0) client.protections = retries;
    },
  };
};
