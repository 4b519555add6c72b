import type { Lead } from "@/lib/model/brief";

/** The names that a lesson's sentences are made from. */
export interface Cast {
  target: string;
  /** The service whose code meets the fault. It is the target when the fault is the target's own. */
  service: string;
  /** The affected work in a few words. */
  work: string;
  /** The one piece of work in which the weakness was found. */
  foundIn: string;
  /** Whether nearly all of the service's work waits for the target, for as long as it takes. */
  stallsAll: boolean;
}

/** What an experiment teaches. Whatever it leaves out follows from the graph alone. */
export interface Wording {
  question: string;
  /** Completes "If …". */
  condition?: string;
  /** Completes "then …", in place of what the graph says. */
  instead?: string;
  /** A sentence that follows what the graph says. */
  besides?: string;
  data?: string;
  recovery?: string;
  ifHolds: string;
  ifNot: string;
}

export type Lessons = Record<string, (cast: Cast, lead: Lead) => Wording>;
