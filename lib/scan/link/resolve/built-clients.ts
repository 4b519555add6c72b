import { remembered, uniqueBy } from "@/lib/model/collections";
import { keyOf } from "../../evaluate/argument-key";
import type { ClientLibrary, Limit } from "../../evaluate/library";
import { eitherBound, statedBound, type Bound, type Subject } from "../../evaluate/limits";
import type { Analysis } from "../../evaluate/analysis";
import { provenanceOf } from "../../evaluate/provenance";
import type { Handle } from "../../evaluate/values";

/** The clients that a service builds with one library, for the calls whose own client was not seen. */
interface BuiltClients {
  /** All that led to any of them. */
  links: Handle[];
  /** What is certain of a call through any one of them: a deadline only if each states this limit. */
  boundOfAny: (limit: Limit) => Bound;
}

const known = new WeakMap<readonly Handle[], BuiltClients>();

/** Of the steps that call one thing with the same options, only the first can ever be selected. */
function optionsKeyOf({ id, path, call, declared, policy, protections, onlyOn }: Handle): string {
  if (policy ?? protections ?? onlyOn) return `#${id}`;
  const given = call?.arguments.map(({ name = "", value }) => name + (value.kind === "closure" ? "" : keyOf(value)));
  return `${path} ${declared} ${given}`;
}

/** The other things that a library builds are its requests and options. */
const WHOLE_CLIENT = /(?:[cC]lient|Session|^create)$/;

function boundOfAny(limit: Limit, built: readonly Subject[]): Bound {
  if (!built.some((subject) => statedBound(limit, subject))) return "none";
  const clients = built.filter(({ handle }) => WHOLE_CLIENT.test(handle.name));
  const bounds = clients.map((client) => statedBound(limit, client) ?? "unknown");
  return bounds.length > 0 && !bounds.includes("none") ? bounds.reduce(eitherBound) : "unknown";
}

/** Worked out once, so it must be asked only after evaluation has ended. */
export function builtClients(library: ClientLibrary, machine: Analysis): BuiltClients {
  const handles = machine.handles.builtWith(library);
  return remembered(known, handles, () => {
    const subjects = handles.map((handle) => ({ handle, links: provenanceOf(handle), machine }));
    const bounded = new Map<Limit, Bound>();
    return {
      links: uniqueBy(
        subjects.flatMap(({ links }) => links),
        optionsKeyOf,
      ),
      boundOfAny: (limit) => remembered(bounded, limit, () => boundOfAny(limit, subjects)),
    };
  });
}
