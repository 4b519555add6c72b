import type { EntryPoint } from "@/lib/model/call";
import type { Citation } from "@/lib/model/citation";
import { PROBING_WORD, UNDOING_WORD, wordsIn } from "@/lib/model/name-hints";
import type { Stretch } from "./dispatch";
import { losesMessages } from "./settlement";
import { changesState, stakesOf, weightOfCall } from "./stakes";
import { isCacheCall, isFileStore, isKeyValueStore } from "./state";
import type { System } from "./system";
import { isCompensated, queuesJob, transactionsAround, waitsForCommit } from "./transactions";
import {
  canRunTogether,
  failsItsCaller,
  hasOwnCondition,
  hidesFailure,
  isMadeInPassing,
  keepsBooks,
  type Use,
} from "./uses";

/** Two writes to different systems, of which only the first may come to hold. */
export interface SplitWrite {
  first: Use;
  second: Use;
  /** The second is made earlier, in a transaction that commits only after the first. */
  awaitsCommit: boolean;
}

function namesOnPath({ call, reach }: Use): string[] {
  return wordsIn([call.operation, ...reach.path.slice(1).map((frame) => frame.function)].join(" "));
}

function undoesWork(use: Use): boolean {
  return namesOnPath(use).some((word) => UNDOING_WORD.test(word));
}

/** The step of the handler at which two calls part ways, which is where a reader sees their order. */
export function partingFrame(use: Use, other: Use): Use["reach"]["path"][number] | undefined {
  return use.reach.path.find(({ citation }, depth) => {
    const otherCitation = other.reach.path[depth]?.citation;
    return otherCitation?.file !== citation.file || otherCitation.line !== citation.line;
  });
}

export function partingLine(use: Use, other: Use): Citation {
  return partingFrame(use, other)?.citation ?? use.call;
}

/** The paths from where two calls part ways. How the work got there has no bearing on their order. */
export function stretchesApart(first: Use, second: Use): Stretch[] {
  return [
    { use: first, from: partingLine(first, second) },
    { use: second, from: partingLine(second, first) },
  ];
}

/** How many calls lie between the function where two writes part and the farther of them. */
export function distanceBetween(first: Use, second: Use): number {
  const depthBelow = (use: Use, other: Use): number => {
    const parting = partingFrame(use, other);
    return use.reach.path.length - 1 - use.reach.path.findIndex((frame) => frame === parting);
  };
  return Math.max(depthBelow(first, second), depthBelow(second, first));
}

/** Through an interface, one line reaches every implementation, but only one of them runs. */
export function areAlternatives(first: Use, second: Use): boolean {
  return (
    partingFrame(first, second)?.function !== partingFrame(second, first)?.function || !canRunTogether(first, second)
  );
}

/** Two separate tests may never both pass, as when the first one's arm sets what the second one looks at. */
function mayExcludeEachOther(first: Use, second: Use): boolean {
  return hasOwnCondition(first, second) && hasOwnCondition(second, first);
}

/** The first lies in an arm that returns from the function in which the two part ways. */
export function endsBefore(first: Use, second: Use): boolean {
  const parting = partingFrame(first, second);
  const depth = first.reach.path.findIndex((frame) => frame === parting);
  return first.reach.branches.some(
    ({ id, leaves }) => leaves === depth && !second.reach.branches.some((branch) => branch.id === id),
  );
}

/** A write that a look-up makes in passing, such as the time of a token's last use. */
function isIncidental(first: Use, second: Use): boolean {
  const parting = partingFrame(first, second);
  return isMadeInPassing(first, first.reach.path.findIndex((frame) => frame === parting) + 1);
}

/** A write in an error handler runs in the place of the work's next step, not as one. */
function handlesFailureOf(first: Use, second: Use): boolean {
  const isShared = (id: string): boolean => first.reach.branches.some((branch) => branch.id === id);
  if (second.reach.branches.some(({ id, onFailure }) => onFailure && !isShared(id))) return true;
  // A callback that takes the error has no arm of its own.
  const handler = first.reach.onError.citation;
  const ownBranch = second.reach.branches.find(({ id }) => !isShared(id));
  const startLine = Number(ownBranch?.id.split(":").at(-1));
  return handler !== null && ownBranch?.id.startsWith(`${handler.file}:`) === true && startLine <= handler.line;
}

/** An event that is lost is part of the change. Any other write that the work survives may be optional to it. */
function canBeLeftUndone(system: System, use: Use): boolean {
  if (use.call.effect !== "publish") return failsItsCaller(use);
  const hasOutbox = system.traits("outbox").some(({ node }) => node === use.call.from);
  return !hasOutbox && !waitsForCommit(system, use) && use.reach.onError.outcome !== "fallback";
}

/** A file that no record points to yet, a key that marks or counts work, or a trial call misleads no reader. */
function isHarmlessAlone(system: System, use: Use): boolean {
  const target = system.node(use.call.to);
  return (
    isFileStore(target) ||
    (isKeyValueStore(target) && /^(string|key)?(set|(get)?del|incr)/i.test(use.call.operation)) ||
    (target?.kind !== "datastore" && namesOnPath(use).some((word) => PROBING_WORD.test(word)))
  );
}

/** Whether two writes are steps of one piece of work, and the first still stands when the second fails. */
export function outlastsFailureOf(system: System, first: Use, second: Use): boolean {
  return (
    !areAlternatives(first, second) &&
    !endsBefore(first, second) &&
    !mayExcludeEachOther(first, second) &&
    !isIncidental(first, second) &&
    !handlesFailureOf(first, second) &&
    !isCompensated(system, first, second)
  );
}

function splitFrom(system: System, first: Use, later: readonly Use[]): SplitWrite[] {
  if (!first.reach.awaited || isHarmlessAlone(system, first) || undoesWork(first) || later.some(undoesWork)) return [];
  const isStored = system.node(first.call.to)?.kind === "datastore";
  // With a key, the caller can safely send the whole request again until both writes hold.
  if (first.call.idempotent === true && !first.call.hasFreshKey && !isStored) return [];
  const transactions = transactionsAround(system, first);
  const isInside = ({ call }: Use): boolean =>
    transactions.length > 0 && system.traitsOf("transaction", call).some((trait) => transactions.includes(trait));
  const others = later.filter(
    (use) => use.call.to !== first.call.to && canBeLeftUndone(system, use) && outlastsFailureOf(system, first, use),
  );
  const second = others.find((use) => !isInside(use));
  if (second) return [{ first, second, awaitsCommit: false }];
  // A job that is queued before the commit has its own finding.
  const early = others.find((use) => !isHarmlessAlone(system, use) && !queuesJob(system, use));
  return early ? [{ first: early, second: first, awaitsCommit: true }] : [];
}

/** The worst such pair in an entry point's work. */
export function splitWriteIn(system: System, entry: EntryPoint): SplitWrite | undefined {
  const writes = system
    .usesIn(entry)
    .filter(
      ({ call }) => call.to !== null && changesState(call) && stakesOf(call) !== "notice" && !isCacheCall(system, call),
    )
    .filter((use) => !keepsBooks(use));
  // A message that comes again gets both writes made in the end.
  const isFinishedLater = ({ second }: SplitWrite): boolean =>
    system.isConsumer(entry) && !losesMessages(system, entry) && !hidesFailure(second);
  const isSent = ({ first }: SplitWrite): number => Number(first.call.effect === "publish");
  // Saving the work as pending, doing it, and marking it done is the remedy itself.
  const marksAsDone = ({ first, second }: SplitWrite): boolean =>
    /update/i.test(second.call.operation) &&
    writes.slice(0, writes.indexOf(first)).some((use) => use.call.to === second.call.to && canRunTogether(use, first));
  return writes
    .flatMap((first, index) => splitFrom(system, first, writes.slice(index + 1)))
    .filter((split) => !isFinishedLater(split) && !marksAsDone(split))
    .toReversed()
    .toSorted(
      (left, right) => weightOfCall(right.first.call) - weightOfCall(left.first.call) || isSent(left) - isSent(right),
    )[0];
}
