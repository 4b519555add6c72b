import { groupBy, unique } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import { type Technology, technologyNamed, technologyOfImage } from "../catalog/technologies";
import type { Component } from "../reader";

/** In an image, a command or the name of a setting: clients may use any member, or are sent to the one that leads. */
const JOINS_A_SET =
  /sentinel|(redis|valkey)-cluster|cluster-enabled|--replSet|REPLICA_SET|galera|repmgr|PATRONI_|PROCESS_ROLES|:\/\/\S*\{\d+\.\.\.\d+\}/;
const PLACE_IN_SET =
  /((^|[-_])(node|primary|master|leader|secondary|replica|slave|follower|sentinel|arbiter|broker|controller)s?)?([-_]?\d+)?$/;

function storeOf({ technology, workload, isChore }: Component): Technology | null {
  const product = technologyNamed(technology) ?? technologyOfImage(workload.image);
  return !isChore && isStoreKind(product?.kind) ? product : null;
}

function joinsASet({ workload: { image, command }, settings }: Component): boolean {
  return JOINS_A_SET.test([image, ...command, ...settings.map(({ name }) => name)].join(" "));
}

/** A member that only votes or watches is no copy of the data. */
function holdsData({ name, workload: { command }, settings }: Component): boolean {
  const isController = settings.some(
    (setting) => setting.name.endsWith("PROCESS_ROLES") && setting.value === "controller",
  );
  return !isController && !/sentinel|arbiter/.test([name, ...command].join(" "));
}

function stemOfSet({ name }: Component): string {
  return name.replace(PLACE_IN_SET, "");
}

/** `sentinel` and `redis-replica` say only what they are, where `sessions-replica` says whose set it is in. */
function setOf(component: Component): string | Component {
  const [store, stem] = [storeOf(component), stemOfSet(component)];
  if (!store) return component;
  return `${store.id} ${(technologyOfImage(stem) ?? technologyNamed(stem)) === store ? "" : stem}`;
}

function asOne(members: Component[], holders: [Component, ...Component[]]): Component {
  const [first] = holders;
  const counts = holders.flatMap(({ workload }) => workload.replicas?.count ?? []);
  const count = counts.reduce((total, one) => total + one, 0);
  const { citation } = first.workload;
  return {
    ...first,
    name: members.map(stemOfSet).find(Boolean) ?? storeOf(first)?.id ?? first.name,
    aliases: unique(members.flatMap(({ name, aliases }) => [name, ...aliases])),
    hosts: unique(members.flatMap(({ name, hosts }) => [name, ...hosts])),
    workload: {
      ...first.workload,
      replicas: counts.length === holders.length ? { count, origin: "stated", citation } : null,
    },
  };
}

/** The members of a replica set, a cluster or a sentinel set are one store, with a replica for each that holds data. */
export function foldStoreSets(components: readonly Component[]): Component[] {
  const sets = [...groupBy(components, setOf).values()].filter(
    (members) => members.some(joinsASet) && members.some((member) => member.name !== members[0].name),
  );
  return components.flatMap((component) => {
    const members = sets.find((set) => set.includes(component));
    const [first, ...others] = members?.filter(holdsData) ?? [];
    if (!members || !first) return component;
    return component === first ? asOne(members, [first, ...others]) : [];
  });
}
