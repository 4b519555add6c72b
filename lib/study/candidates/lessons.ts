import type { Lead } from "@/lib/model/brief";
import type { FaultKind, Symptom } from "@/lib/model/fault";
import { UNPROVEN_LESSONS } from "./unproven-lessons";
import type { Cast, Lessons, Wording } from "./wording";

const findWhatSavedIt = (what: string): string =>
  `Something that the analysis did not see ${what}. Find it, write it down, and keep a test on it.`;

const LESSONS = {
  slow: ({ target, service, stallsAll }) => ({
    // That work waits for what it cannot do without surprises nobody. What is open is how far that spreads, and how it ends.
    ...(stallsAll
      ? {
          question: `Does ${service} jam while ${target} is slow, and clear by itself afterwards?`,
          besides: "Nobody gets an error, and new requests pile up behind those that wait.",
          recovery: `${service} works off the pile within 1 minute (proposed) of the fault ending, with no restart.`,
        }
      : { question: `Does a slow ${target} hold up more of ${service} than the work that needs it?` }),
    ifHolds: `Agree how long that work may wait, have ${service} give up on ${target} by then, and decide what people see instead.`,
    ifNot: stallsAll
      ? `If the wait ends sooner, find the limit that ended it and keep a test on it. If ${service} stays jammed, have it refuse what it has no room for.`
      : `If the wait ends sooner, find the limit that ended it and keep a test on it. If other work stalls too, stop it from sharing workers with the calls to ${target}.`,
  }),
  down: ({ target, work }) => ({
    question: `What does an outage of ${target} do to ${work}?`,
    ifHolds: `Decide whether each piece of work that fails could do without ${target}, and what people are told meanwhile.`,
    ifNot:
      "There is a dependency or a safeguard that the analysis did not see. Trace it, and correct the picture before relying on it.",
  }),
  killed: ({ target, work }) => ({
    question: `How long does a crash of ${target} interrupt ${work}?`,
    ifHolds: `Weigh the measured gap against what the business can bear. If it is too long, give ${target} a standby.`,
    ifNot: "Find what spread further or was slow to come back, and fix that first: a standby would not cure it.",
  }),
  hung: ({ target }) => ({
    question: `Does anything notice when ${target} hangs?`,
    condition: `${target} hangs without exiting`,
    besides: `The platform takes ${target} for healthy all the while, and does not replace it.`,
    recovery: `Nothing recovers until the fault is ended or someone restarts ${target}.`,
    ifHolds: `Give ${target} a health check that fails when it stops answering, and an alert on that.`,
    ifNot: findWhatSavedIt(`watches ${target}`),
  }),
  release: ({ target, work }) => ({
    question: `Does every release of ${target} cut off ${work}?`,
    ifHolds: `Have ${target} finish what it has in hand before it exits. Until then, release at quiet times.`,
    ifNot: findWhatSavedIt("lets the work finish"),
  }),
  abandoned: ({ target }) => ({
    question: `Does a release of ${target} drop what it is doing in the background?`,
    instead: `${target} exits without waiting for the tasks that it has started in the background`,
    data: `The background tasks of ${target} are never finished, and nothing reports them.`,
    ifHolds: `Have ${target} wait for those tasks before it exits, or put them in a queue that outlives it.`,
    ifNot: "The stop may have missed the short moment of risk. Repeat it under more load before trusting the result.",
  }),
  forgotten: ({ target }) => ({
    question: `Does ${target} still have its data after a crash?`,
    data: `${target} comes back without data that it had confirmed as saved.`,
    ifHolds: `Keep the data of ${target} on storage that outlives it, or agree in writing that it may be lost.`,
    ifNot: findWhatSavedIt("keeps the data"),
  }),
  dropped: ({ service }) => ({
    question: `Is work that ${service} has accepted lost when it crashes?`,
    condition: `${service} is killed in the middle of its work`,
    data: `Work that ${service} had accepted and not finished is never done, and nothing sends it again.`,
    ifHolds: `Have ${service} confirm work only once it is stored.`,
    ifNot: "The kill may have missed the short moment of risk. Repeat it under more load before trusting the result.",
  }),
  "silent-loss": ({ target, service, foundIn }) => ({
    question: `Is work lost without a word while ${target} is down?`,
    data: `${service} treats ${foundIn} as done although some of it never reached ${target}, and nothing makes up for that later.`,
    ifHolds: `Have ${service} report the failure or keep the work for later, and look for what past outages lost.`,
    ifNot: findWhatSavedIt("makes up for the lost work"),
  }),
  "half-done": ({ target, service, foundIn }) => ({
    question: `Is ${foundIn} left half done when ${target} fails?`,
    data: `When ${foundIn} fails in ${service}, the steps before ${target} stay done, and nothing undoes or completes them.`,
    ifHolds: "Make the steps finish or be undone together, and give someone a way to find the half-done ones.",
    ifNot: findWhatSavedIt("undoes or completes the steps"),
  }),
  twice: ({ target, service }) => ({
    question: `Can trouble in ${target} make the same work happen twice?`,
    ...(service === target
      ? { condition: `${target} is killed just after doing a piece of work` }
      : { instead: `${service} takes it for a failure and sends the request again` }),
    data: `${target} is given work that it has already done, and it takes effect twice.`,
    ifHolds: `Give each piece of work an id that ${target} recognizes the second time.`,
    ifNot:
      "Either something drops repeats, or the fault missed the short moment of risk. Repeat it under more load to tell which.",
  }),
  stuck: ({ target, service }) => ({
    question: `Does ${service} pick up again after an outage of ${target}?`,
    recovery: `${service} does no more work with ${target}, even once that is back, until someone restarts ${service}.`,
    ifHolds: `Have ${service} reconnect by itself. Until then, restart it after every outage of ${target}.`,
    ifNot: findWhatSavedIt("reconnects it"),
  }),
  locked: ({ target, foundIn }) => ({
    question: `Does a crash of ${target} block ${foundIn} for good?`,
    recovery: `${target} comes back, but ${foundIn} stays blocked until someone clears the lock that it held.`,
    ifHolds: "Give the lock an expiry, and write down how to clear it by hand.",
    ifNot: "The kill may have missed the moment when the lock is held. Repeat it before trusting the result.",
  }),
  "late-success": ({ target, service }) => ({
    question: `Are people told that work failed when a slow ${target} goes on to do it?`,
    data: `The caller of ${service} gives up and reports a failure, while the work goes on to succeed.`,
    ifHolds: `Make ${service} give up on ${target} before its own caller does.`,
    ifNot: findWhatSavedIt("cancels the work"),
  }),
  "pile-up": ({ target, service }) => ({
    question: `Does a slow ${target} tie up the database of ${service}?`,
    besides: `Meanwhile ${service} keeps database transactions open, so other work on that database may queue behind them.`,
    ifHolds: `Move the call to ${target} out of the transaction.`,
    ifNot: "There is room to spare at this load. Note how much, and repeat at peak load.",
  }),
  storm: ({ target, service }) => ({
    question: `Do retries make a failing ${target} worse?`,
    besides: `${service} repeats its calls, so ${target} gets more of them than usual just when it is failing.`,
    ifHolds: "Retry in one place only, a few times, with growing pauses.",
    ifNot: findWhatSavedIt("holds the retries back"),
  }),
  "restart-loop": ({ target, service }) => ({
    question: `Does an outage of ${target} take all of ${service} down with it?`,
    instead: `the platform restarts ${service} again and again, so even its work that needs no ${target} fails`,
    ifHolds: `Make the health check that restarts ${service} stop asking about ${target}.`,
    ifNot: "The health check outlasted this outage. Note its margin, and compare that with real outages.",
  }),
  "cannot-start": ({ target, service }) => ({
    question: `Can ${service} start while ${target} is down?`,
    instead: `${service} does not get ready, and the work that needs it fails`,
    ifHolds: `Let ${service} start without ${target} and keep trying. Until then, hold releases while ${target} is unwell.`,
    ifNot: findWhatSavedIt("lets it start"),
  }),
  swamped: ({ target }) => ({
    question: `Does ${target} turn work away before it runs out of room?`,
    instead: `${target} takes it all on and keeps growing, until its work slows down or it is killed`,
    ifHolds: `Put a limit on what ${target} takes on, and refuse the rest quickly.`,
    ifNot: "There is room to spare at this load. Note how much, and alert before it is used up.",
  }),
  ...UNPROVEN_LESSONS,
} satisfies Lessons;

export type Lesson = keyof typeof LESSONS;

const BY_KIND: Record<string, Lesson> = {
  "missing-probe": "hung",
  "no-reconnect": "stuck",
  "lock-without-expiry": "locked",
  "deadline-inversion": "late-success",
  "call-in-transaction": "pile-up",
  "liveness-on-dependency": "restart-loop",
};
const BY_SYMPTOM: Partial<Record<Symptom, Lesson>> = {
  "lost-writes": "silent-loss",
  inconsistency: "half-done",
  duplicates: "twice",
  "retry-storm": "storm",
};
const BY_FAULT: Record<FaultKind, Lesson> = {
  latency: "slow",
  outage: "down",
  errors: "down",
  "lost-reply": "down",
  crash: "killed",
  termination: "release",
  "cold-start": "cannot-start",
  overload: "swamped",
};

/** Leads that teach the same thing have the same lesson, whichever parts they are about. */
export function lessonOf({ kind, symptom, fault }: Lead): Lesson {
  if (Object.hasOwn(LESSONS, kind)) return kind as Lesson;
  if (symptom === "lost-writes" && fault.kind === "termination") return "abandoned";
  if (symptom === "lost-writes" && fault.kind === "crash")
    return kind === "ack-before-effect" ? "dropped" : "forgotten";
  return BY_KIND[kind] ?? BY_SYMPTOM[symptom] ?? BY_FAULT[fault.kind];
}

export function wordingOf(lead: Lead, cast: Cast): Wording {
  return LESSONS[lessonOf(lead)](cast, lead);
}
