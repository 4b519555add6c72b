import { entryName, type Call, type EntryPoint, type RetryPolicy } from "@/lib/model/call";
import { formatCitation, type Citation } from "@/lib/model/citation";
import { wordsIn } from "@/lib/model/name-hints";
import { counted } from "@/lib/model/prose";
import { stakesOf } from "./stakes";
import type { Use } from "./uses";

export function at(place: Citation): string {
  return formatCitation(place);
}

const SERVERS: Record<string, string> = {
  http: "HTTP server",
  https: "HTTP server",
  grpc: "gRPC server",
  smtp: "mail server",
  ldap: "directory",
  kafka: "Kafka broker",
  amqp: "broker",
};

/** The class that makes a call, if its name says much. Otherwise the function, or the file where that has no name. */
function makerOf({ function: name, file }: Call): string {
  if (name.startsWith("(")) return file.split("/").at(-1) ?? file;
  const owner = name.split(".").at(-2) ?? "";
  return wordsIn(owner).length > 1 ? owner : name;
}

/** The dependency's name, or the most that can be said of one whose address was not resolved. */
export function targetOf(call: Call): string {
  if (call.to !== null) return call.to;
  return call.protocol === "sql"
    ? "its database"
    : `the ${SERVERS[call.protocol] ?? `${call.protocol} server`} behind ${makerOf(call)}`;
}

/** One unit of an entry point's work, to follow "a", "each" or "every": `POST /orders request`. */
export function workOf(entry: EntryPoint | null, call?: Pick<Call, "function">): string {
  if (entry === null) return call ? `call of ${call.function}` : "request";
  switch (entry.kind) {
    case "route":
      return `${entryName(entry)} request`;
    case "rpc":
      return `${entry.name} call`;
    case "consumer":
      return entry.job ? `${entry.name} job` : `message that ${entry.node} takes`;
    case "timer":
    case "command":
      return `run of ${entry.name}`;
    case "startup":
      return `run of ${entry.node}`;
  }
}

export function workOfUse({ entry, call }: Use): string {
  return workOf(entry, call);
}

/** `the charge (POST /charges)`, `the write (insertOne)`. */
export function effectOf(call: Call): string {
  const nouns = {
    payment: "the payment",
    notice: "the message",
    bookkeeping: "the write",
    write: "the write",
    read: "the read",
    none: "the call",
  };
  return `${call.effect === "publish" ? "the publish" : nouns[stakesOf(call)]} (${call.operation})`;
}

export function describeRetry({ attempts, backoff, jitter }: RetryPolicy): string {
  const bound =
    attempts === "unbounded" ? "without limit" : attempts === null ? "" : `up to ${counted(attempts, "time")}`;
  const pauses = { none: "with no pause", fixed: "at a fixed interval", exponential: "with growing pauses" };
  const parts = [bound, backoff ? pauses[backoff] : "", jitter ? "and jitter" : ""];
  return parts.filter(Boolean).join(" ") || "an unknown number of times";
}

export { someOf } from "@/lib/model/prose";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function howToBackOff({ advice }: Call): string {
  return advice?.backOff ?? "double the pause after each try, and randomise it";
}
