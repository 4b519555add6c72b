import { remembered } from "@/lib/model/collections";
import type { ClientLibrary } from "./library";
import { isNamed } from "./names";
import { parseSelector, pickFrom, type Parsed } from "./selectors";
import type { Handle } from "./values";

const optionSelectors = new WeakMap<ClientLibrary, Parsed[]>();

/** So many steps are kept unasked, since one may give options to a library that this one wraps. */
const FIRST_STEPS = 8;

function optionsOf(library: ClientLibrary): Parsed[] {
  const { address, url, timeout, connectTimeout, retry } = library;
  return remembered(optionSelectors, library, () =>
    [address, url, timeout.options, connectTimeout?.options, retry.options, retry.attemptOptions]
      .flatMap((selectors) => selectors ?? [])
      .map(parseSelector)
      .filter(({ names }) => names !== ""),
  );
}

function setsOption(change: Handle, library: ClientLibrary): boolean {
  return isNamed(library.retry.when, change.path) || optionsOf(library).some((wanted) => pickFrom(change, wanted));
}

/**
 * Whether a call or assignment is worth keeping, after `kept` others, as one that configures a client. All the records
 * and queries of an ORM pass through a few values, and in a large program would bury the options of its connection.
 */
export function configures(change: Handle, library: ClientLibrary | null, kept: number): boolean {
  if (library?.target?.kind !== "datastore" || kept < FIRST_STEPS || change.policy) return true;
  return setsOption(change, library);
}

/** An object with more changes than this is data that many functions handle, and no set of options. */
const MOST_SETTERS = 24;

const relevant = new WeakMap<Handle, Map<ClientLibrary, { among: number; changes: Handle[] }>>();

/**
 * The changes to a value that may bear on a library's client. One value stands for every list or service collection of
 * which only the type is known, so it gathers changes from the whole program.
 */
export function changesBearingOn(library: ClientLibrary | null, link: Handle): readonly Handle[] {
  const { attachments = [] } = link;
  const isGathering = attachments.length > (link.declared ? FIRST_STEPS : MOST_SETTERS);
  if (!library || link.library || link.policy || !isGathering) return attachments;
  const known = remembered(relevant, link, () => new Map());
  const earlier = known.get(library);
  if (earlier?.among === attachments.length) return earlier.changes;
  const changes = attachments.filter((change) => change.library ?? change.policy ?? setsOption(change, library));
  known.set(library, { among: attachments.length, changes });
  return changes;
}
