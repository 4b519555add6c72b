import type { Call, EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { TraitKind } from "@/lib/model/trait";
import type { Place } from "../evaluate/events/event";
import type { Meanings } from "../evaluate/events/meanings";
import type { ServiceEvents } from "../evaluate/events/service-events";
import type { Advice, Library } from "../evaluate/signs";

/** A shape that was found. It becomes a trait of the model. */
export interface Match {
  kind: TraitKind;
  subject: string;
  /** Where it happens, which decides its function. */
  at: Place;
  /** When they are other than just `at`. */
  cites?: [Place, ...(Place | Citation)[]];
  calls?: readonly Call[];
  store?: string | null;
  lastLine?: number;
  /** When they are other than those that run `at`. */
  entries?: readonly EntryPoint[];
  /** The advice that fits, and the library to take it from. */
  fix?: [topic: keyof Advice, library: Library | string | undefined];
}

/** A query over what a service does, and what its libraries say that means. */
export type Shape = (events: ServiceEvents, meanings: Meanings) => Match[];

export function isRequest({ kind }: EntryPoint): boolean {
  return kind === "route" || kind === "rpc";
}

export function isWrite({ effect }: Call): boolean {
  return effect === "write" || effect === "publish";
}
