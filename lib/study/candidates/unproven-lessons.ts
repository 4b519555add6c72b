import type { Symptom } from "@/lib/model/fault";
import type { Lessons } from "./wording";

const DATA_ONCE_FIXED: Partial<Record<Symptom, string>> = {
  duplicates: "No work takes effect twice.",
  inconsistency: "No work is left half done.",
  "lost-writes": "Nothing that was confirmed as done is missing afterwards.",
};

/** The experiments that are expected to hold, by the kind of their lead. */
export const UNPROVEN_LESSONS = {
  "unproven-timeout": ({ target, service }) => ({
    question: `Does ${service} really stop waiting for a slow ${target}?`,
    ifHolds: "The limit is proven. Keep this as a regular check, and ask whether people can wait that long.",
    ifNot: `The limit does not cover the whole wait. Fix it in ${service}, and check its other limits for the same gap.`,
  }),
  "unproven-retry": ({ target, service, foundIn }) => ({
    question: `Do the retries in ${service} hide a blip in ${target}?`,
    condition: `${target} fails one call and answers the next`,
    instead: `${service} tries again, and ${foundIn} still succeeds`,
    ifHolds: "The retries are proven. Keep this as a regular check.",
    ifNot: `The retries miss this kind of failure or come too fast. Fix them in ${service}.`,
  }),
  "unproven-breaker": ({ target, service }) => ({
    question: `Does ${service} stop calling a failed ${target}, and start again?`,
    besides: `After the first failures, ${service} stops calling ${target} and answers at once.`,
    ifHolds: "The circuit breaker is proven. Keep this as a regular check, and alert when it opens.",
    ifNot: "The circuit breaker opens too late or stays open. Tune it to the real traffic, and run this again.",
  }),
  "unproven-fallback": ({ target, service }) => ({
    question: `Does ${service} really carry on without ${target}?`,
    ifHolds: "The fallback is proven. Check that people can tell what is missing, and alert when it is in use.",
    ifNot: `Fix the fallback. Until then, treat ${target} as something that ${service} cannot do without.`,
  }),
  "unproven-recovery": ({ target, service }) => ({
    question: `Does ${service} pick up by itself after an outage of ${target}?`,
    ifHolds:
      "The recovery is proven. Weigh the measured gap against what the business can bear, and keep this as a regular check.",
    ifNot: `Have ${service} drop its dead connections and try again. Until then, restart it after every outage of ${target}.`,
  }),
  "unproven-isolation": ({ target, service }) => ({
    question: `Does an outage of ${target} stop only the work that needs it?`,
    ifHolds: `Decide whether the work that fails could do without ${target}, and keep this as a regular check.`,
    ifNot: `More of ${service} depends on ${target} than its code shows, often through sessions or settings. Find it, and give it a way to go on.`,
  }),
  "unproven-catch-up": ({ target, service }) => ({
    question: `Does ${service} catch up with its jobs after an outage of ${target}?`,
    data: "Each job that was queued before the outage is still done afterwards.",
    recovery: `${service} takes jobs again with no restart, and has caught up within 5 minutes (proposed).`,
    ifHolds: "The recovery is proven. Keep this as a regular check, and alert on the age of the oldest job.",
    ifNot: `Have ${service} connect and subscribe again by itself. Until then, restart it after every outage of ${target}.`,
  }),
  "unproven-start": ({ target, service }) => ({
    question: `Does ${service} come up by itself if it starts before ${target}?`,
    instead: `${service} keeps trying, or exits and is started again, and never hangs half started`,
    recovery: `${service} is at work within 2 minutes (proposed) of ${target} returning, with no help from anyone.`,
    ifHolds: "The order of starting does not matter. Keep this as a regular check.",
    ifNot: `Have ${service} wait for ${target} as it starts. Until then, write the order of starting into the runbook.`,
  }),
  "unproven-crash": ({ target, foundIn }) => ({
    question: `Does a crash of ${target} in the middle of ${foundIn} leave the records whole?`,
    condition: `${target} is killed in the middle of ${foundIn}`,
    data: "Each change that was in hand is saved whole or not at all, and none that was confirmed is missing.",
    ifHolds: "The records survive a crash. Weigh the measured gap against what the business can bear.",
    ifNot: "Make the steps that came apart finish or be undone together, and look for what past crashes left.",
  }),
  "unproven-release": ({ target }) => ({
    question: `Does ${target} finish the requests in hand when a release stops it?`,
    instead: `the requests that ${target} has in hand still succeed before it exits`,
    ifHolds: "Releases cut nothing off at this load. Keep this as a regular check.",
    ifNot: `See that the stop signal reaches ${target}, and that the platform waits for its slowest request.`,
  }),
  "unproven-redelivery": ({ target, foundIn }) => ({
    question: `Is ${foundIn} finished after ${target} is killed in the middle of it?`,
    condition: `${target} is killed in the middle of its work`,
    data: `The jobs that ${target} had in hand are run again, and each takes effect once.`,
    ifHolds: "The redelivery is proven. Keep this as a regular check, and alert on jobs that stall.",
    ifNot: "Find whether the job was lost or took effect twice, and make its steps safe to repeat.",
  }),
  "unproven-replicas": ({ target }) => ({
    question: `Can ${target} lose one instance without people noticing?`,
    ifHolds: "The spare capacity is proven at this load. Keep this as a regular check.",
    ifNot: "Traffic moves too slowly, or the other instances lack the room. Find out which, and fix that.",
  }),
  "unproven-zones": ({ target }) => ({
    question: `Can ${target} lose an availability zone without people noticing?`,
    condition: `one availability zone of ${target} goes down`,
    instead: `the work in hand there is cut off, and new work succeeds in the other zones`,
    ifHolds: "The spread over zones is proven at this load. Keep this as a regular check.",
    ifNot: "Something runs in that zone alone, or the others lack the room. Find out which, and fix that.",
  }),
  "unproven-failover": ({ target, service, work }) => ({
    question: `How long does a failover of ${target} interrupt ${work}?`,
    condition: `${target} fails over to its standby`,
    ifHolds: "The failover is proven. Weigh the measured gap against what the business can bear.",
    ifNot: `Have ${service} drop its dead connections and try again, so that it finds the standby by itself.`,
  }),
  "unproven-queue-outage": ({ target, service, work }) => ({
    question: `What do disabled queues in ${target} do to ${work}?`,
    condition: `the queues of ${target} are disabled`,
    ifHolds: `Decide whether ${service} should keep the work that ${target} refuses, and send it later.`,
    ifNot: `Find the work that was lost or never resumed, and fix how ${service} meets a refusal.`,
  }),
  "unproven-vault-outage": ({ target, service }) => ({
    question: `What stops working when ${target} denies access?`,
    condition: `${target} denies all access`,
    ifHolds: `Write down that ${service} may not be able to start while ${target} is closed, and hold releases then.`,
    ifNot: `Have ${service} keep the last secrets that it read, and go on with them while ${target} is closed.`,
  }),
  "unproven-fix": ({ service }, { title, symptom }) => ({
    question: title,
    data: DATA_ONCE_FIXED[symptom],
    ifHolds: "The fix is proven. Keep this as a regular check.",
    ifNot: `The fix in ${service} does not cover this fault, although the source reads as if it did. Open it again.`,
  }),
} satisfies Lessons;
