import type { Job } from "@/lib/model/call";
import { UNTOLD_RETRY } from "../../evaluate/jobs";
import type { TriggerBase } from "./classes";

const TERMS: Job = {
  framework: "Quartz",
  retry: {
    ...UNTOLD_RETRY,
    attempts: 1,
    note: "It logs a job's error, and runs the job again only when its trigger next fires.",
  },
  onFailure: "dropped",
  // It is repeated only with a lasting job store and `requestRecovery`, which are not read.
  onCrash: null,
};

/** The same in Java and .NET. */
export const QUARTZ_JOB: Pick<TriggerBase, "kind" | "job"> = { kind: "timer", job: () => TERMS };
