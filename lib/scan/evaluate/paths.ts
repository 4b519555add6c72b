import type { Change, Handle, Path, Place, Scope, Standing, Value } from "./domain";
import { doubtOf, withDoubt } from "./doubt";
import { ABSENT, join, union } from "./values";

function read({ holder, name }: Place): Value {
  return holder instanceof Map ? (holder.get(name) ?? ABSENT) : holder.value;
}

function write({ holder, name }: Place, value: Value): void {
  if (holder instanceof Map) holder.set(name, value);
  else holder.value = value;
}

function changeOf({ holder, name }: Place, changes: readonly Change[]): Change | undefined {
  return changes.find((change) => change.holder === holder && change.name === name);
}

export function noteChange(place: Place, before: Value, after: Value, { path }: Scope): void {
  if (!path || place.since >= path.firstId) return;
  const known = changeOf(place, path.changes);
  if (known) known.after = after;
  else path.changes.push({ ...place, before, after });
}

/** Assigns to a place. The latest assignment decides how certain its value is. */
export function store(place: Place, value: Value, scope: Scope, before = read(place)): void {
  noteChange(place, before, value, scope);
  write(place, place.isLocal ? value : withDoubt(union([read(place), value]), doubtOf(value)));
}

/** Notes a call or assignment that changed a library's object. */
export function noteAttachment(target: Handle, change: Handle, { path }: Scope): void {
  if (path && target.id < path.firstId) path.attached.push({ target, change });
}

/** The value that several paths give between them. */
export function joinPaths(outcomes: readonly { value: Value; standing: Standing }[]): Value {
  const likely = outcomes.filter(({ standing }) => standing === "possible").map(({ value }) => value);
  const possible = outcomes.filter(({ standing }) => standing !== "impossible").map(({ value }) => value);
  if (likely.length === 0) return join(possible);
  const certain = join(likely);
  // Nothing is ever asked of a time limit but what is certain.
  if (likely.length === possible.length || certain.kind === "context" || certain.kind === "duration") return certain;
  const all = union(possible);
  return withDoubt(all, doubtOf(certain));
}

/** Paths that part in one scope and meet again there. */
export class Fork {
  private readonly paths: Path[] = [];

  constructor(private readonly scope: Scope) {}

  /** Follows one path, from the locals as they were where the paths part. */
  follow(standing: Standing, work: (block: Scope, path: Path) => Value): Value {
    const { activation, standing: outer } = this.scope;
    const path: Path = { firstId: activation.machine.nextId(), lastId: 0, standing, changes: [], attached: [] };
    const inner = outer === "impossible" || standing === "possible" ? outer : standing;
    const value = work({ variables: new Map(), parent: this.scope, activation, path, standing: inner }, path);
    path.lastId = activation.machine.nextId();
    for (const change of path.changes) if (change.isLocal) write(change, change.before);
    this.paths.push(path);
    return value;
  }

  meet(): void {
    const merged: Change[] = [];
    for (const path of this.paths) {
      for (const change of path.changes) if (!changeOf(change, merged)) merged.push(this.merge(change));
      for (const attachment of path.attached) this.settle(attachment, path);
    }
  }

  private merge(change: Change): Change {
    const outcomes = this.paths.map(({ changes, standing }) => ({
      value: changeOf(change, changes)?.after ?? change.before,
      standing,
    }));
    // What it held before comes first, as a setting comes before its default.
    const rank = ({ value }: { value: Value }): number => Number(value !== change.before);
    const value = joinPaths(outcomes.sort((left, right) => rank(left) - rank(right)));
    noteChange(change, change.before, value, this.scope);
    write(change, change.isLocal ? value : withDoubt(read(change), doubtOf(value)));
    return change;
  }

  /** A change to a library's object counts beyond its path only when every path makes one like it. */
  private settle({ target, change }: Path["attached"][number], path: Path): void {
    const isEverywhere = this.paths.every(
      ({ standing, attached }) =>
        standing !== "possible" ||
        attached.some((other) => other.target === target && optionOf(other.change) === optionOf(change)),
    );
    if (isEverywhere) return noteAttachment(target, change, this.scope);
    for (let link: Handle | null = change; link && link.id > path.firstId; link = link.parent) link.onlyOn ??= path;
  }
}

function optionOf({ path, name, call }: Handle): string | undefined {
  return path === "=" ? call?.arguments[0]?.name : name;
}

/** Whether an operation may run without a change that was made to its client. */
export function isOptional({ onlyOn }: Handle, { id }: Handle): boolean {
  return onlyOn !== undefined && (id < onlyOn.firstId || id > onlyOn.lastId);
}
