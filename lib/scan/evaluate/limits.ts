import { remembered } from "@/lib/model/collections";
import type { Deadline, RetryPolicy } from "@/lib/model/call";
import type { Analysis } from "./analysis";
import type { Documented, Limit, Retries } from "./library";
import { isNamed } from "./names";
import { stringOf, type Handle } from "./values";
import { MAY_BE_ABSENT, addDoubt, doubtOf, hasDoubt } from "./doubt";
import { deadlineOf, parseDuration } from "./durations";
import { mayBeHidden, select, selectAll } from "./select";
import type { Selected } from "./selectors";
import type { Rendering } from "./settings";

/** A deadline, or that there certainly is none, or that it cannot be told. */
export type Bound = Deadline | "none" | "unknown";

export interface Subject {
  handle: Handle;
  links: Handle[];
  machine: Analysis;
  /** The connection string, whose parameters may set limits. */
  address?: Rendering;
}

function noteOf({ note, source }: Documented): string {
  return source ? `${note} (${source})` : note;
}

/** Zero and negative limits turn a timeout off in nearly every library. */
function unlessOff(deadline: Deadline): Bound {
  return deadline.milliseconds !== null && deadline.milliseconds <= 0 ? "none" : deadline;
}

/** The limit that code or configuration sets, if it sets one. */
export function statedBound(limit: Limit, subject: Subject): Bound | undefined {
  const bounds: Bound[] = [];
  const { options = [], conditional } = limit;
  const counts =
    conditional && select(subject.handle, conditional.options, subject.links) ? endsWait(conditional, subject) : false;
  for (const selected of selectAll(
    subject.handle,
    counts ? [...options, ...(conditional?.options ?? [])] : options,
    subject.links,
  )) {
    // A signal that no timer aborts sets no limit, and takes none away.
    if (selected.value.kind === "context" && !selected.value.deadline) continue;
    bounds.push(boundOf(selected, limit, subject));
    if (!hasDoubt(selected.value, MAY_BE_ABSENT)) return bounds.reduce(eitherBound);
  }
  const configured = configuredBound(limit, subject) ?? (counts === null ? "unknown" : undefined);
  // Where the option may be left out, what holds without it has a say too.
  return bounds.length > 0 ? [...bounds, configured ?? defaultBound(limit, subject)].reduce(eitherBound) : configured;
}

/** Null when it depends on a version that the source leaves open. */
function endsWait(
  { before, when, whenSet = [] }: NonNullable<Limit["conditional"]>,
  { handle, links, machine }: Subject,
): boolean | null {
  const flag = select(handle, whenSet, links)?.value;
  if ((when && enablingLink(when, links)) || (flag?.kind === "constant" && flag.value === true)) return true;
  if (!before) return false;
  const file = handle.call?.citation.file ?? "";
  const answers = Object.entries(before).map(([name, version]) => machine.projects.isBefore(name, version, file));
  return answers.find((answer) => answer !== null) ?? null;
}

/** What is certain of a call that has one of two bounds. */
export function eitherBound(left: Bound, right: Bound): Bound {
  if (typeof left === "string" || typeof right === "string") return left === right ? left : "unknown";
  return left.milliseconds === right.milliseconds ? left : { ...left, milliseconds: null };
}

function configuredBound(limit: Limit, { handle, machine, address }: Subject): Bound | undefined {
  for (const entry of limit.settings ?? []) {
    const [name = "", unit] = entry.split(" ");
    const [setting] = machine.settings.find(name);
    if (!setting) continue;
    const milliseconds = parseDuration(machine.settings.text(name) ?? "", unit);
    return unlessOff({ milliseconds, origin: "configuration", citation: setting.citation, note: null });
  }
  for (const entry of address ? (limit.parameters ?? []) : []) {
    const [, name = "", unit] = /^(.+?)(?: (ns|us|ms|s|min))?$/.exec(entry) ?? [];
    const written = new RegExp(`(?:^|[?&;, ])${name}\\s*=\\s*([\\w.]+)`, "i").exec(address?.text ?? "")?.[1];
    if (!written) continue;
    const setting = address?.given[0]?.citation;
    const citation = setting ?? handle.call?.citation ?? null;
    return unlessOff({
      milliseconds: parseDuration(written, unit),
      origin: setting ? "configuration" : "code",
      citation,
      note: null,
    });
  }
  return undefined;
}

function boundOf({ value, citation, unit }: Selected, limit: Limit, subject: Subject): Bound {
  const { machine } = subject;
  // Of a setting and its defaults, only one counts. Of other alternatives, any may.
  if (value.kind === "union" && !value.options.some(({ kind }) => kind === "setting")) {
    const bounds = value.options.map((option) => addDoubt(option, doubtOf(value)));
    return bounds.map((option) => boundOf({ value: option, citation, unit }, limit, subject)).reduce(eitherBound);
  }
  if (value.kind === "constant" && value.value === false) return "none";
  if (value.kind === "context") return value.deadline ?? "none";
  if (value.kind === "handle" && /Infinit|^CancellationToken$/i.test(value.name)) return "none";
  const deadline = deadlineOf(value, citation, machine, unit);
  // A setting that nothing gives is either set where the source does not show, or leaves the default in force.
  if (value.kind === "setting" && machine.settings.find(value.name).length === 0)
    return eitherBound(deadline, defaultBound(limit, subject));
  if (deadline.milliseconds === 0 && machine.language.zeroIsUnset) return defaultBound(limit, subject);
  return unlessOff(deadline);
}

function majorOf(name: string, { handle, machine }: Subject): number | undefined {
  return machine.projects.majorOf(name, handle.call?.citation.file ?? "") ?? undefined;
}

export function defaultBound(documented: Limit, subject: Subject): Bound {
  const { handle, machine } = subject;
  if (documented.only && !isNamed(documented.only, handle.name)) return "none";
  const { since } = documented;
  if (!since) return boundByDefault(documented, subject);
  const isEarlier = machine.projects.isBefore(since.package, since.version, handle.call?.citation.file ?? "");
  const [earlier, later] = [boundByDefault(documented, subject), boundByDefault({ ...documented, ...since }, subject)];
  return isEarlier === null ? eitherBound(later, earlier) : isEarlier ? earlier : later;
}

function boundByDefault(limit: Limit, { handle, links }: Subject): Bound {
  const mayBeSet = mayBeHidden(handle, limit.options ?? [], links);
  if (limit.default === "none") return mayBeSet ? "unknown" : "none";
  if (limit.default === "unknown" || limit.default === "inherited") return "unknown";
  const milliseconds = limit.default === "varies" || mayBeSet ? null : limit.default;
  return { milliseconds, origin: "library-default", citation: null, note: noteOf(limit) };
}

/** Whether a call or option with one of these names led to the handle. */
export function enablingLink(names: string, links: readonly Handle[]): Handle | undefined {
  return links.find(
    (link) => link.call && (isNamed(names, link.path) || optionNamesOf(link).some((key) => isNamed(names, key))),
  );
}

const optionNames = new WeakMap<Handle, string[]>();

function optionNamesOf(link: Handle): string[] {
  const given = link.call?.arguments ?? [];
  if (given.length === 0) return [];
  return remembered(optionNames, link, () =>
    given.flatMap(({ name, value }) => {
      // Options may also be written as JSON in a string, as gRPC's service configuration is.
      const text = stringOf(value);
      const quoted = (text?.includes('"') && text.match(/\w+(?=\\?"\s*:)/g)) || [];
      return [...(name ? [name] : []), ...(value.kind === "object" ? value.fields.keys() : quoted)];
    }),
  );
}

export function retryOf(retries: Retries, subject: Subject, operation?: string): RetryPolicy | "none" | "unknown" {
  if (retries.only && operation !== undefined) {
    const listed = select(subject.handle, retries.onlyOptions ?? [], subject.links)?.value;
    const names = listed?.kind === "list" ? listed.items.map((item) => stringOf(item)?.toUpperCase()) : undefined;
    if (listed && !names) return "unknown";
    if (!(names?.includes(operation) ?? isNamed(retries.only, operation))) return "none";
  }
  const enabler = retries.when ? enablingLink(retries.when, subject.links) : undefined;
  if (retries.when && !enabler) return "none";
  const manner = mannerOf(retries, subject.links);
  const stated = statedAttempts(retries, subject);
  if (stated === "unknown") return stated;
  if (stated) return stated.attempts === 1 ? "none" : { ...stated, ...manner, note: null };
  const lifted = select(subject.handle, retries.endlessAtZero ?? [], subject.links)?.value;
  const isLifted = lifted?.kind === "constant" && lifted.value === 0 && !lifted.doubt;
  const usual = isLifted ? "unbounded" : defaultAttempts(retries, subject);
  if (usual === 1) return "none";
  if (usual === "unknown" && !enabler) return "unknown";
  const attempts =
    usual === "unknown" ||
    usual === "varies" ||
    mayBeHidden(subject.handle, retries.attemptOptions ?? [], subject.links) ||
    select(subject.handle, retries.boundedBy ?? [], subject.links)
      ? null
      : usual;
  const citation = enabler?.call?.citation ?? null;
  return { attempts, ...manner, origin: citation ? "code" : "library-default", citation, note: noteOf(retries) };
}

function mannerOf(
  { backoff, jitter, waits }: Retries,
  links: readonly Handle[],
): Pick<RetryPolicy, "backoff" | "jitter"> {
  const uses = (names: string | undefined): boolean =>
    names !== undefined && (links.some(({ path }) => isNamed(names, path)) || enablingLink(names, links) !== undefined);
  const chosen = (["exponential", "fixed"] as const).find((kind) => uses(waits?.[kind]));
  return {
    backoff: chosen ?? (uses(waits?.other) ? null : (backoff ?? null)),
    jitter: uses(waits?.jitter) || (jitter ?? null),
  };
}

function defaultAttempts({ since, default: usual }: Retries, subject: Subject): Retries["default"] {
  if (!since || (since.unless && enablingLink(since.unless, subject.links))) return usual;
  const major = majorOf(since.package, subject);
  if (major === undefined) return "unknown";
  return since.releases.findLast((release) => major >= release.major)?.default ?? usual;
}

function statedAttempts(
  retries: Retries,
  { handle, links, machine }: Subject,
): Pick<RetryPolicy, "attempts" | "origin" | "citation"> | "unknown" | undefined {
  const further = select(handle, retries.options ?? [], links);
  const selected = further ?? select(handle, retries.attemptOptions ?? [], links);
  if (!selected) {
    const name = retries.settings?.find((setting) => machine.settings.find(setting).length > 0);
    const [setting] = name ? machine.settings.find(name) : [];
    const count = Number(name && machine.settings.text(name));
    return (
      setting && {
        attempts: Number.isInteger(count) ? count + 1 : null,
        origin: "configuration",
        citation: setting.citation,
      }
    );
  }
  const { value, citation } = selected;
  if (hasDoubt(value, MAY_BE_ABSENT) && (retries.default === 1 || retries.default === "unknown")) return "unknown";
  if (value.kind === "constant" && value.value === false) return { attempts: 1, origin: "code", citation };
  if (value.kind === "handle" && /Infinity|MAX_|Max(?:Value|Int)/.test(value.name))
    return { attempts: "unbounded", origin: "code", citation };
  const amount = machine.settings.numberOf(value);
  const attempts = amount && !value.doubt ? Math.max(1, Math.round(amount.value) + (further ? 1 : 0)) : null;
  return { attempts, origin: amount?.citation ? "configuration" : "code", citation: amount?.citation ?? citation };
}
