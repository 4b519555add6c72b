import type { EntryPoint, Job } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import type { Identity, Signal } from "@/lib/model/operations";
import type { Trait } from "@/lib/model/trait";
import type { CallTerms } from "../deployments/configured-calls";
import type { LinkedFunction } from "../ir/linked-program";
import type { ArgumentValue, Closure, Value } from "./domain";
import type { ClientLibrary } from "./library";
import type { Meaning } from "./signs";

export interface Trigger {
  kind: EntryPoint["kind"];
  /** A function when it depends on what comes later, such as where a router is mounted. */
  name: string | (() => string);
  citation: Citation;
  /** Middleware first. */
  handlers: readonly Closure[];
  /** Arguments that the handlers are called with. Other parameters are injected. */
  arguments?: ArgumentValue[];
  /** For a framework's job. It is asked once all code has been evaluated. */
  job?: () => Job;
}

export interface ConfiguredCall extends CallTerms {
  address: Value;
  target?: ClientLibrary["target"];
  /** No code or framework that was read is known to make it. */
  inferred?: true;
  /** Makes it an entry point as well. */
  route?: string;
}

/** What a framework can find out about a service, by kind. */
export interface Facts {
  trigger: Trigger;
  call: ConfiguredCall;
  signal: Signal;
  identity: Identity;
  /** A trait that configuration shows, beside those that detectors find in code. */
  trait: Trait;
  /** A function of the service that a framework calls, with what that means. */
  callback: { function: LinkedFunction; meaning: Meaning };
  /** The name of a gRPC service that it implements. */
  served: string;
  /** Its code gives a `context` a deadline, or middleware gives one to the context of each `request`. */
  deadline: "context" | "request";
}
