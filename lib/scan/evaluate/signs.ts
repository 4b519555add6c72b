import type { Names, Selector } from "./names";

/** What a use of a library can mean, besides being a call that leaves the process. Shapes ask by these words. */
export type Meaning =
  /** It gives one connection, which the library never replaces. */
  | "opens-single-connection"
  /** The library recovers a connection that it once had, but leaves no working client when this first try fails. */
  | "needs-first-connect"
  | "watches-connection"
  /** It makes a client that ends the process when its connection is lost, unless something listens for that. */
  | "raises-loss"
  /** It takes a connection from a pool, which the caller must give back. */
  | "borrows-connection"
  /** The broker forgets a message as it hands it over. */
  | "settles-on-receipt"
  | "requeues"
  | "discards"
  /** On a listener: what becomes of its message when it throws. */
  | "requeues-on-throw"
  | "discards-on-throw"
  /** The broker stops delivering a message after some tries. */
  | "limits-deliveries"
  | "declares-transient-queue"
  /** It starts the handler for each message without waiting for the one before. */
  | "delivers-at-once"
  | "limits-messages"
  /** A function that the host runs once, and does not start again when it returns. */
  | "runs-once"
  /** It repeats what it is given, but never again once that has thrown. */
  | "repeats-until-throw"
  /** It gives a context with a deadline, and the function that cancels it. */
  | "limits-context"
  /** It goes on waiting while its broker is down, where other receives fail at once. */
  | "waits-out-outage"
  /** It returns a failure, such as a 500, as it does a success. */
  | "returns-any-status"
  /** It only queues the message, and reports its fate later. */
  | "sends-in-background"
  | "sets-without-expiry"
  | "locks-without-expiry"
  | "begins"
  /** A write that opens a transaction by itself. */
  | "begins-by-writing"
  | "commits"
  /** The closure, block or annotated function is one transaction. */
  | "wraps-transaction"
  /** Every request is one transaction. */
  | "wraps-requests"
  /** In a middleware: it runs the rest of the request. */
  | "continues-request"
  /** What it is given runs only once the open transaction has committed. */
  | "runs-after-commit"
  /** A callback that runs in the transaction of the write which sets it off. */
  | "runs-in-write"
  /** Every message waits for the open transaction to commit. */
  | "publishes-after-commit"
  /** It adds a record to those that a later call saves. */
  | "stages-record"
  | "saves-staged"
  /** On a field: the database chooses it, or checks it against lost updates. */
  | "generated-id"
  | "version"
  | "migrates"
  | "resets-schema"
  | "opens-file-database"
  | "opens-memory-database"
  | "keeps-sessions-in-memory"
  /** One instance of the type serves every request. */
  | "singleton"
  | "unbounded-pool"
  /** It makes a pool that starts a thread whenever none is free. */
  | "unbounded-threads"
  /** It makes a queue, or a pool with a queue, that takes any number of items. */
  | "unbounded-queue"
  /** It starts a server that the program itself must drain. */
  | "serves"
  /** It starts a server that lets a client take any time to send its request. */
  | "waits-for-clients"
  /** It does not return while the server runs. */
  | "blocks"
  | "handles-stop"
  /** A method that its container calls when the process is told to stop. */
  | "runs-at-stop"
  | "drains"
  /** It handles the stop signal and drains the server. */
  | "stops-gracefully"
  /** A host that ends its consumers itself when it is stopped. */
  | "stops-consumers"
  /** It closes a pool of threads to new work, and does not wait for the work in hand. */
  | "closes-pool"
  | "awaits-pool"
  | "outbox"
  | "reports-telemetry";

/** Null is an argument that is left out. A string is also the name of a library's constant. */
export type Expected = string | number | boolean | null | RegExp;

/** A test of the evaluated value that the first matching selector picks. */
export interface ArgumentTest {
  of: Selector[];
  /** It is certainly one of these. */
  is?: Expected[];
  /** It is not certainly one of these. */
  not?: Expected[];
  /** It is not certainly something else. */
  mayBe?: Expected[];
}

/** One way in which code shows a meaning: by a call, an option, an annotation, a function's name or an import. */
export interface Sign {
  calls?: Names;
  /** The name is enough, even where what it is called on was not traced to the library. */
  byName?: true;
  where?: ArgumentTest[];
  /** A key, named argument or variable, anywhere in the service, with one of the values in `is` if that is given. */
  option?: Names;
  is?: Expected[];
  annotation?: Names;
  /** No argument of the annotation, other annotation of its function or call in it has one of these names. */
  without?: Names;
  defines?: Names;
  imports?: RegExp;
  /** Signs that cancel it from anywhere in the service. */
  unless?: Sign[];
  /** What a finding calls the thing. */
  subject?: string;
}

/** A string is short for `[{ calls }]`. */
export type Signs = Partial<Record<Meaning, Names | Sign[]>>;

/** How to fix each kind of weakness, as the end of a sentence that begins "At line 12, ". */
export type Advice = Partial<
  Record<"bound" | "backOff" | "acknowledge" | "reconnect" | "checkStatus" | "drain" | "limit", string>
>;

/** What every library has, whether or not it is a client. */
export interface Library {
  name: string;
  /**
   * Paths from an import that lead into it: `pg`, `net/http`, `org.springframework.web.client.RestTemplate`.
   * `*.PrismaClient` is that name from any module, for generated clients. What needs no import has none.
   */
  roots: string[];
  signs?: Signs;
  advice?: Advice;
}

export function signsOf({ signs }: Library, meaning: Meaning): Sign[] {
  const given = signs?.[meaning] ?? [];
  return typeof given === "string" ? [{ calls: given }] : given;
}

export function allSignsOf(library: Library): Sign[] {
  const signs = (Object.keys(library.signs ?? {}) as Meaning[]).flatMap((meaning) => signsOf(library, meaning));
  return signs.flatMap((sign) => [sign, ...(sign.unless ?? [])]);
}
