import type { EntryPoint, Job } from "@/lib/model/call";
import { groupBy } from "@/lib/model/collections";
import { check, type Weakness, type Wording } from "../rule";
import { inferred, verified } from "../system/evidence";
import { retriedEffectIn, type RetriedEffect } from "../system/redelivery";
import { losesMessages } from "../system/settlement";
import { changesState, stakesOf } from "../system/stakes";
import { isCacheCall } from "../system/state";
import type { System } from "../system/system";
import { failsItsCaller, type Use } from "../system/uses";
import { at, describeRetry, effectOf, targetOf } from "../system/wording";

// The checks that follow from a job framework's terms. Each belongs to the rule for its kind of harm.

/** A job that was queued for someone, with an effect of it. A job on a schedule makes up for itself at its next run. */
interface JobAtWork {
  entry: EntryPoint;
  job: Job;
  effect: Use;
}

/** For each service, its jobs that pass a test, with the most consequential first. */
function jobsWhere(system: System, test: (job: Job) => boolean): [JobAtWork, ...JobAtWork[]][] {
  const jobs = system.entries.flatMap((entry): JobAtWork[] => {
    const { job } = entry;
    if (!job || entry.kind !== "consumer" || !test(job) || system.purpose.standingOf(entry).isChore) return [];
    const effects = system
      .usesIn(entry)
      .filter((use) => changesState(use.call) && !isCacheCall(system, use.call) && failsItsCaller(use));
    const effect = effects.find(({ reach }) => !reach.conditional) ?? effects[0];
    return effect && !losesMessages(system, entry) ? [{ entry, job, effect }] : [];
  });
  const heaviestFirst = jobs.toSorted((left, right) => system.weights.of(right.entry) - system.weights.of(left.entry));
  return [...groupBy(heaviestFirst, ({ entry }) => entry.node).values()];
}

function weaknessOf(
  jobs: [JobAtWork, ...JobAtWork[]],
): Omit<Weakness<JobAtWork>, "severity" | "experiment" | "subject"> {
  const [lead] = jobs;
  return {
    node: lead.entry.node,
    dependency: null,
    entries: jobs.map(({ entry }) => entry),
    confidence: "medium",
    judged: lead.effect.call,
    sites: jobs.map(({ entry }) => entry.citation),
    facts: lead,
  };
}

function droppedJobs(system: System): Weakness<JobAtWork>[] {
  return jobsWhere(system, ({ retry, onFailure }) => retry.attempts === 1 && onFailure === "dropped").map((jobs) => {
    const { from, to } = jobs[0].effect.call;
    return {
      ...weaknessOf(jobs),
      subject: "failed-jobs",
      severity: stakesOf(jobs[0].effect.call) === "notice" ? "medium" : "high",
      experiment: to ? { fault: { kind: "outage", target: to, caller: from }, symptom: "lost-writes" } : null,
    };
  });
}

function wordDroppedJob({ node, facts: { entry, job, effect } }: Weakness<JobAtWork>): Wording {
  const [place, target] = [job.retry.citation ?? entry.citation, targetOf(effect.call)];
  return {
    title: `${node} tries ${entry.name} once, and throws it away if it fails`,
    mechanism: `${job.framework} neither retries ${entry.name} nor keeps it after a failure (${at(place)}), so one error from ${target} at ${at(effect.call)} ends the job for good.`,
    property: `When ${entry.name} fails, it is tried again, or kept where someone will see it.`,
    evidence: [
      ...verified(place, "The job has one try, and is not kept."),
      ...verified(effect.call, `${effect.call.operation} can fail it.`),
      ...inferred(entry.citation, "Nothing is taken to queue the work again later."),
    ],
    counterexample: {
      startingState: `A ${entry.name} job has been queued.`,
      failure: `${target} is briefly unreachable.`,
      path: effect.reach.path,
      outcome: `The jobs that ran while ${target} was down are never done, even after it recovers.`,
    },
    consequence: "Work that its sender was told had been accepted is left undone, with nothing to replay.",
    hardening: `At ${at(place)}, ${job.advice?.keep ?? "retry the job, and keep it when its last try fails"}.`,
    proof: `A ${entry.name} job that runs while ${target} is down is done after it returns.`,
  };
}

function jobsLostInCrash(system: System): Weakness<JobAtWork>[] {
  return jobsWhere(system, ({ onCrash }) => onCrash === "dropped").flatMap((jobs) => {
    const { node } = jobs[0].entry;
    // Another finding already has this worker settle its messages too early.
    if (system.entriesAt(node).some((entry) => entry.job && losesMessages(system, entry))) return [];
    const experiment = { fault: { kind: "crash", target: node, caller: null }, symptom: "lost-writes" } as const;
    return { ...weaknessOf(jobs), subject: "jobs-in-hand", severity: "medium", experiment };
  });
}

function wordJobLostInCrash({ node, facts: { entry, job, effect } }: Weakness<JobAtWork>): Wording {
  return {
    title: `${node} loses the jobs that it has in hand when it is killed`,
    mechanism: `${job.framework} takes each job off its queue before it runs it, so when ${node} is killed during ${entry.name} (${at(entry.citation)}), nothing runs that job again.`,
    property: `When ${node} is killed during ${entry.name}, the job is run again.`,
    evidence: [
      ...verified(entry.citation, `${job.framework} runs this job.`),
      ...verified(effect.call, `${effect.call.operation} is the effect that would be missing.`),
      ...inferred(entry.citation, "Nothing is taken to queue the work again later."),
    ],
    counterexample: {
      startingState: `${node} has begun ${entry.name}.`,
      failure: `${node} is killed without warning.`,
      moment: `while it runs ${entry.name}`,
      path: effect.reach.path,
      outcome: `The jobs that ${node} had in hand are never finished.`,
    },
    consequence: "Each kill, such as one for want of memory, leaves accepted work undone without an error.",
    hardening: `For ${at(entry.citation)}, ${job.advice?.survive ?? "have the job acknowledged only after it has run"}.`,
    proof: `After \`kill -9\` of ${node} under load, every job that was queued is done.`,
  };
}

type RetriedJob = JobAtWork & RetriedEffect;

function retriedJobs(system: System): Weakness<RetriedJob>[] {
  return system.entries.flatMap((entry): Weakness<RetriedJob>[] => {
    const { job, node } = entry;
    const retried = retriedEffectIn(system, entry);
    if (!job || !retried?.later.call.to) return [];
    const { effect, later } = retried;
    const stakes = stakesOf(effect.call);
    return [
      {
        node,
        dependency: effect.call.to,
        subject: "retried-job",
        entries: [entry],
        severity: stakes === "payment" ? "critical" : stakes === "notice" ? "medium" : "high",
        confidence: "medium",
        experiment: { fault: { kind: "outage", target: retried.later.call.to, caller: node }, symptom: "duplicates" },
        judged: effect.call,
        sites: [effect.call],
        facts: { entry, job, effect, later },
      },
    ];
  });
}

function wordRetriedJob({ facts: { entry, job, effect, later } }: Weakness<RetriedJob>): Wording {
  const [{ call }, target, failing] = [effect, targetOf(effect.call), targetOf(later.call)];
  return {
    title: `${entry.node} repeats ${call.operation} each time that ${entry.name} is retried`,
    mechanism: `${job.framework} runs ${entry.name} ${describeRetry(job.retry)}, each time from its start, so when ${failing} fails at ${at(later.call)}, ${effectOf(call)} to ${target} at ${at(call)} is made again.`,
    absence: "the job does not skip what an earlier try has done",
    property: `When ${entry.name} is retried, it takes effect in ${target} once.`,
    evidence: [
      ...verified(call, `${call.operation} is not safe to repeat.`),
      ...verified(later.call, `${later.call.operation} comes after it, and can fail the job.`),
      ...verified(job.retry.citation ?? entry.citation, `${job.framework} retries the job.`),
      ...inferred(call, `${target} is taken not to recognise a repeat by its content.`),
    ],
    counterexample: {
      startingState: `${entry.name} has completed ${call.operation}.`,
      failure: `${failing} fails, so the job is retried.`,
      path: effect.reach.path,
      outcome: `${target} gets ${call.operation} once for each try of one job.`,
    },
    consequence: `An outage of ${failing} multiplies work that had already been done.`,
    hardening: `At ${at(call)}, send a key that is made from the job's id, or move this call into a job of its own.`,
    proof: `With ${failing} down for two tries, one job leaves one effect in ${target}.`,
  };
}

export const droppedJob = check("dropped-job", droppedJobs, wordDroppedJob);
export const jobLostInCrash = check("job-lost-in-crash", jobsLostInCrash, wordJobLostInCrash);
export const retriedJob = check("retried-job", retriedJobs, wordRetriedJob);
