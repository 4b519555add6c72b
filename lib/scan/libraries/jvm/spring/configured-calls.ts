import type { Citation } from "@/lib/model/citation";
import type { Trait, TraitKind } from "@/lib/model/trait";
import type { Analysis } from "../../../evaluate/analysis";
import type { ClientLibrary } from "../../../evaluate/library";
import type { ConfiguredCall } from "../../../evaluate/machine";
import { selectAll } from "../../../evaluate/select";
import { UNKNOWN, type Value } from "../../../evaluate/values";
import { stated } from "../application/stated";

/** A connection that the framework opens with a library, at the address that code or settings give it. */
export function connectionTo(
  library: ClientLibrary,
  citation: Citation,
  analysis: Analysis,
  known?: Value,
): ConfiguredCall {
  const built = analysis.handles.builtWith(library).flatMap((handle) => [...selectAll(handle, library.address ?? [])]);
  const address = known ?? built[0]?.value ?? stated(analysis, ...(library.addressSettings ?? []))?.value ?? UNKNOWN;
  const { name, protocol, target } = library;
  return { address, target, protocol, library: name, operation: "connect", effect: "connect", citation };
}

export function configuredTrait(
  analysis: Analysis,
  kind: TraitKind,
  subject: string,
  ...citations: [Citation, ...Citation[]]
): Trait {
  return { kind, node: analysis.service, function: null, subject, calls: [], entryPoints: [], citations };
}

export function addTrait(
  analysis: Analysis,
  kind: TraitKind,
  subject: string,
  ...citations: [Citation, ...Citation[]]
): void {
  analysis.emit("trait", configuredTrait(analysis, kind, subject, ...citations));
}
