import { queueKeyOf, type EntryPoint, type Job } from "@/lib/model/call";
import { groupBy, uniqueBy } from "@/lib/model/collections";
import { jobOf } from "../evaluate/jobs";
import { enablingLink } from "../evaluate/limits";
import type { Machine, Step } from "../evaluate/machine";
import { subjectOf } from "../evaluate/operation";
import { provenanceOf } from "../evaluate/provenance";

/** The terms on which a service puts a job on a queue. */
export interface QueuedJob {
  queue: string;
  job: Job;
  isScheduled: boolean;
}

export function queuedJobsOf(steps: readonly Step[], machine: Machine): QueuedJob[] {
  const queued = steps.flatMap(({ outbound }): QueuedJob[] => {
    const library = outbound?.kind === "publish" ? outbound.handle.library?.jobs : undefined;
    if (!outbound || !library) return [];
    const links = provenanceOf(outbound.handle);
    const queue = subjectOf(outbound.handle, machine);
    const isScheduled = library.schedules !== undefined && enablingLink(library.schedules, links) !== undefined;
    return queue ? [{ queue, job: jobOf(library, outbound.handle, machine), isScheduled }] : [];
  });
  return uniqueBy(queued, (each) => JSON.stringify(each));
}

/** Gives each worker's job the terms that its senders agree on, in whichever service they are. */
export function joinJobs(entryPoints: readonly EntryPoint[], queued: readonly QueuedJob[]): void {
  const senders = groupBy(queued, ({ queue, job }) => `${job.framework} ${queueKeyOf(queue)}`);
  for (const entry of entryPoints) {
    const own = entry.job && senders.get(`${entry.job.framework} ${queueKeyOf(entry.name)}`);
    if (!entry.job || !own) continue;
    const [{ job: first }] = own;
    const agree = (on: (job: Job) => unknown): boolean => own.every(({ job }) => on(job) === on(first));
    entry.job = {
      ...entry.job,
      ...(agree(({ retry }) => retry.attempts) && { retry: first.retry }),
      ...(agree(({ onFailure }) => onFailure) && { onFailure: first.onFailure }),
    };
    if (own.every(({ isScheduled }) => isScheduled)) entry.kind = "timer";
  }
}
