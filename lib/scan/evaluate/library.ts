import type { Call, Job, RetryPolicy } from "@/lib/model/call";
import type { NodeKind } from "@/lib/model/graph";
import { isNamed, type Names, type Selector } from "./names";
import type { Expected, Library } from "./signs";

/** What the library does when the code does not say, and where that was checked. */
export interface Documented {
  note: string;
  source: string;
}

export interface Limit extends Documented {
  options?: Selector[];
  /** Options that end a wait only in older releases, or only beside something else. */
  conditional?: {
    options: Selector[];
    /** For each package, the first version in which they do not. The first one that the project has decides. */
    before?: Record<string, string>;
    /** A call or an option that makes them. */
    when?: Names;
    whenSet?: Selector[];
  };
  /** Settings that set it, with an optional unit: `spring.data.redis.timeout ms`. */
  settings?: string[];
  /** Parameters of the connection string that set it, with an optional unit: `connect_timeout s`. */
  parameters?: string[];
  /** The operations that it bounds, if not all. */
  only?: Names;
  /** In milliseconds. `inherited` takes it from the client that this one wraps, and `varies` is a limit of no one length. */
  default: number | "none" | "varies" | "unknown" | "inherited";
  /** Another default, from a version of a package on. */
  since?: { package: string; version: string; default: Limit["default"]; note: string };
}

export interface Retries extends Documented {
  /** Options that count the tries after the first. */
  options?: Selector[];
  /** Options that count all tries. */
  attemptOptions?: Selector[];
  /** Settings that count the tries after the first. */
  settings?: string[];
  /** Calls or options without which it does not retry. */
  when?: Names;
  /** The operations that it repeats, if not all. For HTTP, methods in capitals. */
  only?: Names;
  /** Options that list HTTP methods in the place of `only`. */
  onlyOptions?: Selector[];
  /** Tries in all: 1 for a library that does not retry, and `varies` for one that does, a bounded number of times. */
  default: number | "unbounded" | "varies" | "unknown";
  backoff?: RetryPolicy["backoff"];
  jitter?: boolean;
  /** The strategies or options that, when one is passed, decide the backoff and jitter instead. */
  waits?: { exponential: Names; fixed?: Names; other?: Names; jitter?: Names };
  /** Options that end the tries by something other than their number. */
  boundedBy?: Selector[];
  /** Options whose zero lifts the only limit that the tries have by default. */
  endlessAtZero?: Selector[];
  /** Other defaults, each from a major version of a package on, for clients that no call in `unless` built. */
  since?: { package: string; unless?: Names; releases: { major: number; default: Retries["default"] }[] };
}

/** What a job framework does with a run that does not succeed. */
export interface JobLibrary extends Pick<Job, "onFailure" | "onCrash" | "advice"> {
  name: string;
  retry: Retries;
  /** Options under which a job that has failed its last try is not kept. */
  dropsWhen?: { of: Selector[]; is: Expected[] }[];
  /** Calls or options that put a job on a schedule. */
  schedules?: Names;
}

/** An effect, or how to tell it: from the HTTP method, the SQL statement, or the verb that the name starts with. */
export type OperationKind = Call["effect"] | "request" | "statement" | "verb";

export interface ClientLibrary extends Library {
  protocol: string;
  /** What it talks to. Absent for HTTP and gRPC, which only the address can tell. */
  target?: {
    kind: NodeKind;
    /** Null for a SQL library that has many drivers. */
    technology: string | null;
    /** It speaks only to this product, whatever other technology the address names. */
    exclusive?: true;
  };
  /** The first kind that names a method wins. What `connect` returns is a client again. */
  operations: Partial<Record<OperationKind, Names>>;
  /** Methods that are never operations, though a wildcard above would match them. */
  ignores?: Names;
  /** Operations whose results have operations of their own, such as a transaction or a document. */
  continues?: Names;
  /** The only calls that build its client, where the many others declare fields or parts of queries. */
  builtBy?: Names;
  address?: Selector[];
  /** Settings that the library reads for itself when the code gives no address. */
  addressSettings?: string[];
  /** For HTTP: the request's URL, which is joined to the address unless it is absolute. */
  url?: Selector[];
  /** For HTTP: the method, when the operation's name is not one. */
  method?: Selector[];
  /** The queue, topic, collection or SQL statement. */
  subject?: Selector[];
  /** Whether a context or abort signal among an operation's arguments bounds it. */
  cancellable?: true;
  /** Calls that give the context of the request in hand. */
  contexts?: Names;
  /** Whether a browser has it too, where a path with no host is the page's own site. */
  runsInBrowser?: true;
  /** Whether a last argument that was not followed is its options, and so may hold a method or headers. */
  takesOptionsLast?: true;
  /** Whether it makes its own writes safe to repeat. */
  addsIdempotencyKeys?: true;
  /** The exception types that an outage has, where a `catch` of any other would miss it. */
  failures?: Names;
  timeout: Limit;
  /** For `connect` operations, when they differ. */
  connectTimeout?: Limit;
  retry: Retries;
  connectRetry?: Retries;
  /** For a job queue whose `publish` operations set each job's terms. */
  jobs?: JobLibrary;
}

/** A library that protects other calls: a retry helper, a circuit breaker, a time limiter. */
export interface PolicyLibrary {
  name: string;
  roots: string[];
  /**
   * Methods that protect the functions and calls given to them. A policy also applies as an annotation, and when it is
   * passed to a client or is given one.
   */
  runs: Names;
  retry?: Retries;
  timeout?: Limit & { when?: Names };
  breaker?: { when?: Names };
  fallback?: Selector[];
}

export function isOperation({ operations }: ClientLibrary, path: string): boolean {
  return Object.values(operations).some((names) => isNamed(names, path));
}
