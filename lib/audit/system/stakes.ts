import type { Call } from "@/lib/model/call";
import { groupBy, remembered, uniqueBy } from "@/lib/model/collections";
import {
  ASKING_WORD,
  BOOKKEEPING,
  NOTICE_VENDOR,
  NOTICE_WORD,
  ownWordsOf,
  PAYMENT_WORD,
  READING_VERB,
  SETS_UP,
  SETTINGS_WORD,
  STORE_PROTOCOL,
  wordsIn,
} from "@/lib/model/name-hints";

/**
 * What a call puts at risk. `payment` and `notice` leave the system, so no rollback takes them back.
 * `bookkeeping` is a write that is about the work, such as a rate limit or an audit line, and not the work itself.
 */
export type Stakes = "payment" | "write" | "notice" | "bookkeeping" | "read" | "none";

const SCHEMA_CHANGE = /^(CREATE|ALTER)\b/;

const WEIGHTS: Record<Stakes, number> = { payment: 12, write: 3, notice: 2, bookkeeping: 1, read: 1, none: 0 };

/** The words that say what is done: all of `charges.create`, but only `refunds` of `POST /orders/{}/refunds`. */
function actionOf({ operation, protocol }: Call): string[] {
  const isPath = operation.includes("/") || protocol === "grpc";
  return wordsIn(isPath ? (operation.split(/[\s/.]/).findLast((part) => /^[a-z]/i.test(part)) ?? "") : operation);
}

/** Some queries travel as POST, and are told from commands only by their names. */
function isNamedAsQuery(call: Call): boolean {
  const verbs = [actionOf(call)[0], ownWordsOf(call.function)[0]];
  const asks = call.operation.startsWith("POST /") && ASKING_WORD.test(actionOf(call).at(-1) ?? "");
  return asks || verbs.some((verb) => verb !== undefined && READING_VERB.test(verb));
}

/** Saving a record about a payment, or changing a customer's card, is not taking one. */
function movesMoney(call: Call): boolean {
  const action = actionOf(call);
  if (/^(PUT|PATCH|DELETE) /.test(call.operation) || action.some((word) => SETTINGS_WORD.test(word))) return false;
  return action.some((word) => PAYMENT_WORD.test(word));
}

function onlyNotifies(call: Call): boolean {
  const words = [...actionOf(call), call.protocol, ...ownWordsOf(call.function).slice(0, 1)];
  const parties = wordsIn(`${call.to ?? ""} ${call.library}`);
  return words.some((word) => NOTICE_WORD.test(word)) || parties.some((word) => NOTICE_VENDOR.test(word));
}

function classify(call: Call): Stakes {
  if (call.effect === "read" || call.effect === "consume") return "read";
  if (call.effect === "publish") return "write";
  if (call.effect !== "write") return "none";
  if (SCHEMA_CHANGE.test(call.operation) || BOOKKEEPING.test(wordsIn(call.operation).join(" "))) return "bookkeeping";
  if (STORE_PROTOCOL.test(call.protocol)) return "write";
  if (SETS_UP.test(wordsIn(call.operation).join(" "))) return "bookkeeping";
  if (call.to?.includes(".") && BOOKKEEPING.test(wordsIn(call.to).join(" "))) return "bookkeeping";
  if (isNamedAsQuery(call)) return "read";
  if (movesMoney(call)) return "payment";
  return onlyNotifies(call) ? "notice" : "write";
}

const known = new WeakMap<Call, Stakes>();

export function stakesOf(call: Call): Stakes {
  return remembered(known, call, () => classify(call));
}

export function changesState(call: Call): boolean {
  return ["payment", "write", "notice"].includes(stakesOf(call));
}

export function weightOfCall(call: Call): number {
  return WEIGHTS[stakesOf(call)];
}

/** How many edges of each kind count, so that a path does not lead merely by fanning out. */
const MOST_COUNTED: Record<Stakes, number> = { payment: 2, write: 5, notice: 1, bookkeeping: 1, read: 4, none: 0 };

/** The heaviest call on each edge, summed. At least 1, since any work matters to whoever asked for it. */
export function weightOfWork(calls: readonly Call[]): number {
  const heaviestFirst = calls.toSorted((left, right) => weightOfCall(right) - weightOfCall(left));
  const edges = uniqueBy(heaviestFirst, ({ from, to }) => `${from} ${to}`);
  const byStakes = [...groupBy(edges, stakesOf)];
  return byStakes.reduce(
    (sum, [stakes, { length }]) => sum + WEIGHTS[stakes] * Math.min(length, MOST_COUNTED[stakes]),
    1,
  );
}
