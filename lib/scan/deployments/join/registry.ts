import { groupBy, unique } from "@/lib/model/collections";
import { isPacedClient } from "../paced-client";
import { endsAlike, isSupportName, only, stemOf } from "../catalog/names";
import { isEmulator, isRelational } from "../catalog/technologies";
import type { Entry, Member } from "./entry";
import { imageNameOf } from "./origins";
import { IDENTITIES, canBeSame, isForTrying } from "./sameness";

export class Registry {
  readonly entries: Entry[] = [];
  private readonly byId = new Map<string, Entry>();
  private readonly indexes = IDENTITIES.map((keysOf) => ({ keysOf, known: new Map<string, Set<Entry>>() }));

  get(id: string): Entry | undefined {
    return this.byId.get(id);
  }

  add(name: string, parts: Partial<Entry>): Entry {
    let id = name;
    for (let suffix = 2; this.byId.has(id); suffix++) id = `${name}-${suffix}`;
    const support = isSupportName(name);
    const entry: Entry = {
      id,
      kind: "service",
      technology: null,
      support,
      aliases: new Set([name]),
      folder: null,
      dockerfile: null,
      members: [],
      citations: [],
      ownPorts: [],
      ...parts,
    };
    this.entries.push(entry);
    this.byId.set(id, entry);
    return entry;
  }

  /** Adds one deployment's components. Two of them are one node only when they have one name. */
  join(members: readonly Member[]): void {
    const unclaimed = new Set(this.entries);
    const waiting = new Set(members);
    for (const { keysOf, known } of this.indexes) {
      const pairs = [...waiting].flatMap((member) => {
        const alike = unique(keysOf(member).flatMap((key) => [...(known.get(key) ?? [])]));
        const entry = only(alike.filter((other) => unclaimed.has(other) && canBeSame(member, other)));
        return entry ? [{ member, entry }] : [];
      });
      for (const [entry, suitors] of groupBy(pairs, (pair) => pair.entry)) {
        if (!only(suitors.map(({ member }) => member.component.name))) continue;
        for (const { member } of suitors) {
          this.admit(entry, member);
          waiting.delete(member);
        }
        unclaimed.delete(entry);
      }
    }
    const added = new Map<string, Entry>();
    for (const member of waiting) {
      const { name } = member.component;
      const twin = added.get(name);
      const entry =
        twin && canBeSame(member, twin) ? twin : (this.variedBy(member, members) ?? this.add(this.nameFor(member), {}));
      this.admit(entry, member);
      added.set(name, entry);
    }
  }

  /** The node of which a component is one more form: another engine to choose, or the same program in another role. */
  private variedBy(member: Member, members: readonly Member[]): Entry | null {
    const { component, technology, folder, deployment } = member;
    const isOwn = (other: Member): boolean => members.includes(other);
    const isAlike = (entry: Entry): boolean =>
      entry.technology === technology?.id || (isRelational(entry.technology) && isRelational(technology?.id));
    const tried =
      isForTrying(member) &&
      this.entries.find((entry) => isAlike(entry) && entry.members.some((other) => isOwn(other) && isForTrying(other)));
    if (tried) return tried;
    if (component.isOptional && isRelational(technology?.id)) {
      const stores = this.entries.filter((entry) => isRelational(entry.technology));
      return only(
        stores.filter((entry) => entry.members.every((other) => !isOwn(other) || other.component.isOptional)),
      );
    }
    const runsTheSame = (other: Member): boolean =>
      other.deployment !== deployment &&
      imageNameOf(other.component) === imageNameOf(component) &&
      (other.component.workload.command.join() === component.workload.command.join() ||
        endsAlike(other.component.name, component.name));
    if (folder === null || imageNameOf(component) === "") return null;
    return only(this.entries.filter((entry) => entry.folder === folder && entry.members.some(runsTheSame)));
  }

  /** An emulator is named for what it stands for. */
  private nameFor(member: Member): string {
    const { component, technology } = member;
    if (technology && (isEmulator(component.workload.image) || isEmulator(component.name))) return technology.id;
    return this.byId.has(component.name) ? distinctName(member) : component.name;
  }

  private admit(entry: Entry, member: Member): void {
    absorb(entry, member);
    for (const { keysOf, known } of this.indexes) {
      for (const key of keysOf(member)) known.set(key, (known.get(key) ?? new Set<Entry>()).add(entry));
    }
  }
}

function distinctName({ component, technology, folder }: Member): string {
  const qualifier = technology?.id ?? folder?.split("/").at(-2);
  return qualifier && qualifier !== component.name ? `${component.name}-${qualifier}` : component.name;
}

function absorb(entry: Entry, member: Member): void {
  const { component, technology, folder, dockerfile } = member;
  entry.members.push(member);
  entry.citations.push(component.workload.citation);
  entry.folder ??= folder;
  entry.dockerfile ??= dockerfile;
  if (technology && !entry.technology && (entry.folder === null || !technology.support)) {
    entry.technology = technology.id;
    entry.kind = technology.kind;
    entry.support = technology.support || (entry.support && technology.kind === "service");
  }
  if (technology && technology.id !== entry.technology && isRelational(technology.id))
    entry.alternatives = unique([...(entry.alternatives ?? []), technology.id]);
  const isAside = component.isScaffolding || (component.isChore && folder === null);
  entry.support ||= entry.members.length === 1 && isAside === true && entry.kind === "service";
  entry.support ||= isPacedClient({ ...component.workload, settings: component.settings });
  const imageName =
    technology || stemOf(imageNameOf(component)).includes(stemOf(component.name)) ? imageNameOf(component) : "";
  for (const name of [component.name, ...component.aliases, imageName]) if (name) entry.aliases.add(name);
}
