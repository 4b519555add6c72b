import type { Job, RetryPolicy } from "@/lib/model/call";
import type { Analysis } from "./analysis";
import type { JobLibrary } from "./library";
import { retryOf } from "./limits";
import { provenanceOf } from "./provenance";
import { mayBeHidden, select } from "./select";
import type { Handle } from "./values";

export const UNTOLD_RETRY: RetryPolicy = {
  attempts: null,
  backoff: null,
  jitter: null,
  origin: "library-default",
  citation: null,
  note: null,
};

/** A job of which only the worker's side was seen, where it is the sender who sets the terms. */
export function untoldJob({ name, onFailure, dropsWhen, onCrash, advice }: JobLibrary): Job {
  return { framework: name, retry: UNTOLD_RETRY, onFailure: dropsWhen ? null : onFailure, onCrash, advice };
}

/** The terms of a job, from the call or annotation that holds its options, and its framework's defaults. */
export function jobOf(library: JobLibrary, options: Handle, analysis: Analysis): Job {
  const links = provenanceOf(options);
  return {
    ...untoldJob(library),
    retry: triesOf(library, options, links, analysis),
    onFailure: fateOf(library, options, links),
  };
}

function triesOf({ retry }: JobLibrary, handle: Handle, links: Handle[], machine: Analysis): RetryPolicy {
  const selectors = [...(retry.options ?? []), ...(retry.attemptOptions ?? [])];
  const stated = select(handle, selectors, links);
  const policy = retryOf(retry, { handle, links, machine });
  if (policy === "unknown" || (!stated && mayBeHidden(handle, selectors, links))) return UNTOLD_RETRY;
  if (policy !== "none") return policy;
  const once = { ...UNTOLD_RETRY, attempts: 1 };
  return stated ? { ...once, origin: "code", citation: stated.citation } : { ...once, note: retry.note };
}

function fateOf({ onFailure, dropsWhen = [] }: JobLibrary, handle: Handle, links: Handle[]): Job["onFailure"] {
  const answers = dropsWhen.map(({ of, is }) => {
    const value = select(handle, of, links)?.value;
    if (!value) return mayBeHidden(handle, of, links) ? null : false;
    if (value.doubt) return null;
    if (value.kind === "constant") return is.includes(value.value);
    if (value.kind === "handle") return is.includes(value.name);
    return value.kind === "object" ? false : null;
  });
  if (answers.includes(true)) return "dropped";
  return answers.includes(null) ? null : onFailure;
}
