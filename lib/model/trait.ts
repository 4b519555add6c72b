import { z } from "zod";
import { citationSchema } from "./citation";

/** Each kind says what its subject is, and what its citations point at, in order. */
export const traitKindSchema = z.enum([
  /** A collection that requests change and read back, held only in the process. Its declaration, then a write. */
  "memory-state",
  /** A collection that requests fill and a timer later saves. The write, the timer, then the declaration. */
  "write-behind",
  /** A database that lives in the service's own memory. Where it is chosen. */
  "embedded-database",
  /** A database in a file beside the service, to which it writes. Where it is opened. */
  "file-database",
  /** A named queue that its broker does not keep through a restart. Where it is declared. */
  "transient-queue",
  /** A consumer that starts on each message without waiting for the one before. Where it subscribes. */
  "unbounded-handling",
  /** A collection that work adds to and nothing removes from. The addition, then the declaration. */
  "unbounded-growth",
  /** A pool or queue made with no size limit. Where it is made. */
  "unbounded-pool",
  /** A server that sets no limit on how long a client takes to send its request. Where it starts. */
  "unlimited-server",
  /** The code that stops a service gently. */
  "graceful-shutdown",
  /** A server or a consumer that nothing drains. Where it starts, then the handler that comes too late, if there is one. */
  "abrupt-shutdown",
  /** A server or a consumer that the handler of the stop signal does not drain. Where it starts, then the handler. */
  "undrained-server",
  /** A stop that ends the process before its draining is over. Where it ends, then the drain. */
  "impatient-stop",
  /** Work in the background that the stop does not wait for. Where it is started, then the stop's handler. */
  "abandoned-work",
  /** A shell that starts the program as its child, and so keeps the stop signal from it. The command. */
  "undelivered-signal",
  /** An option that settles a message as it is delivered. */
  "acknowledged-on-delivery",
  /** The same in a subscription whose handler was not found. */
  "untraced-auto-acknowledgement",
  /** An acknowledgement that is sent even after the handling failed. The acknowledgement, then the error handler. */
  "acknowledged-despite-failure",
  /** A write that a request or a consumer starts and never waits for. */
  "background-write",
  /** An object mapper's save, in a consumer, of a record that is new. */
  "insertion",
  /** A random id that a consumer gives to what it stores. Where it is made. */
  "fresh-identity",
  /** Somewhere for messages that cannot be handled. */
  "dead-letter",
  /** A message or a job that is held back for a time before it is delivered. */
  "delayed-message",
  /** A failed message that is put back on its queue. Where it is put back. */
  "requeue",
  /** A failed message that is refused and not put back. Where it is refused. */
  "discarded-message",
  /** A setting that keeps a listener's failed messages from being put back for ever. */
  "bounded-redelivery",
  /** A library that stores messages with the data and sends them later. Where it is switched on. */
  "outbox",
  /** A receive loop that an error ends while its process lives on. The error handler, then the receive. */
  "ended-consumer",
  /** Work that repeats in the background, and that one error ends for good. Where it repeats, then its line that can fail. */
  "ended-timer",
  /** A client that raises a lost connection as an event, to which nothing listens. Where it is made. */
  "unheard-error",
  /** A pool's connection that is not given back when a call fails. Where it is taken, the call, then its return. */
  "leaked-connection",
  /** An endless loop that goes round at once when its call fails. The call in the loop, then the error handler. */
  "spinning-loop",
  /** A connection made once at start-up, whose failure is survived. The call, then the handler. */
  "abandoned-connect",
  /** One connection that is kept for the life of the process, with nothing to replace it. Where it is made. */
  "held-connection",
  /** A receive loop that takes every error for an idle timeout. The test, then the cancellation before it. */
  "masked-receive-error",
  /** A framework's health route that fails with any of the service's stores. The subject is its path. */
  "aggregate-health",
  /** A component without which the service refuses to start. Where that is configured. */
  "startup-dependency",
  /** Where a transaction begins. `calls` are those made while it is open. */
  "transaction",
  /** Work that waits for the open transaction to commit. Where it is put off. */
  "after-commit",
  /** Writes that take effect only with a transaction, wherever that begins and commits. The first of them. */
  "enlisted-writes",
  /** A write in a transaction's code that is not part of it. The subject is the transaction's name. The write, then the beginning. */
  "stray-write",
  /** A handler that writes to `store` when one of `calls` fails. Where it begins. */
  "compensation",
  /** A key that is set with no expiry. */
  "write-without-expiry",
  /** A lock in a shared store that is taken with no expiry. */
  "lock-without-expiry",
  /** A stored field that is read, changed and written back with no guard. The read, the change, then the write. */
  "read-then-write",
  /** A stored document or list that is read, changed in part and written back whole. Cited like `read-then-write`. */
  "document-overwrite",
  /** A new record that is numbered one above the largest that was read. Cited like `read-then-write`. */
  "next-number",
  /** A status that is stored after a look at the one before. The subject is `field = value`. */
  "checked-status-write",
  /** A status that is stored whatever it was before. The subject is `field = value`. */
  "unchecked-status-write",
  /** A flag, or a field that may be empty, that is set on a stored record. The subject is `field = value`. */
  "flag-write",
  /** An HTTP write whose reply's status is never looked at, by a client that raises no error for it. */
  "unread-status",
  /** The same, where a bad status is only logged. The test. */
  "logged-status",
  /** A write that ends in the background, whose result nothing takes. */
  "unread-result",
  /** A fallback that passes a failed write off as done, or a failed read as empty. Where it begins, then who drops its value. */
  "quiet-fallback",
  /** A library that reports requests and errors by itself. Where it is brought in. */
  "telemetry-agent",
  /** A success that is sent from the handler of a failed write. The reply, then the start of the handler. */
  "success-after-failure",
  /** A schema change that every instance makes as it starts, with no lock. */
  "startup-migration",
  /** A start-up step that drops the schema. */
  "startup-schema-reset",
  /** A test that makes a dependency fail. */
  "failure-test",
]);
export type TraitKind = z.infer<typeof traitKindSchema>;

/** A shape in a service's code that matters when something fails, other than a call's own options. */
export const traitSchema = z.object({
  kind: traitKindSchema,
  node: z.string(),
  function: z.string().nullable(),
  /** What the trait is about: a variable, a lock's key, a status field. */
  subject: z.string(),
  calls: z.array(z.string()),
  /** For a transaction, the node that it belongs to, when its client was traced to one. */
  store: z.string().optional(),
  /** For a transaction, its last line. Absent for one that is around whole requests. */
  lastLine: z.int().optional(),
  /** The entry points that run it. */
  entryPoints: z.array(z.string()),
  citations: z.tuple([citationSchema], citationSchema),
  /** How to put it right, in the terms of its library. */
  advice: z.string().optional(),
});
export type Trait = z.infer<typeof traitSchema>;
