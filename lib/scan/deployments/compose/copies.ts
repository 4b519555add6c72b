import { groupBy } from "@/lib/model/collections";
import { technologyOfImage } from "../catalog/technologies";
import type { Value } from "../../documents/value";
import type { Component } from "../reader";

/** Numbered copies of these are members of one cluster. Those of a database may each hold their own data. */
const CLUSTERED = /^(kafka|zookeeper|consul|etcd|elasticsearch|cassandra|cockroachdb|nats|rabbitmq|nacos)$/;

const ROLE_IN_SET = /(^|[-_])(node|primary|master|leader|replica|slave|follower|sentinel)s?$/;

function withoutNumber(name: string): string {
  return name.replace(/[-_]?\d+$/, "");
}

function isSentinel({ name, workload: { image, command } }: Component): boolean {
  return technologyOfImage(image)?.id === "redis" && /sentinel/.test([name, image, ...command].join(" "));
}

/** Sentinels send clients to whichever member leads, so a primary, its replicas and they are one store. */
function isInSentinelSet(component: Component, components: readonly Component[]): boolean {
  const isNamedForRole = ROLE_IN_SET.test(withoutNumber(component.name));
  return technologyOfImage(component.workload.image)?.id === "redis" && isNamedForRole && components.some(isSentinel);
}

function nameOfSet({ name, workload }: Component): string {
  const product = technologyOfImage(workload.image)?.id;
  return product ? withoutNumber(name).replace(ROLE_IN_SET, "") || product : withoutNumber(name);
}

/** `kafka1`, `kafka2` and `kafka3` are three replicas of `kafka`, and not three brokers with one replica each. */
export function foldCopies(components: readonly Component[]): Component[] {
  const groups = groupBy(components, (component) => {
    if (isInSentinelSet(component, components)) return nameOfSet(component);
    const { name, build, workload } = component;
    const technology = technologyOfImage(workload.image);
    const isCopy =
      build !== null ||
      /(redis|valkey)-cluster|cluster-enabled/.test([workload.image, ...workload.command].join(" ")) ||
      (technology ? CLUSTERED.test(technology.id) : name !== withoutNumber(name));
    return isCopy ? JSON.stringify([withoutNumber(name), build ?? workload.image]) : component;
  });
  return [...groups.values()].map((copies) => {
    if (copies.length === 1) return copies[0];
    const holders = copies.filter((copy) => !isSentinel(copy));
    const [first = copies[0]] = holders;
    const count = (holders.length > 0 ? holders : copies).reduce(
      (total, { workload }) => total + (workload.replicas?.count ?? 1),
      0,
    );
    return {
      ...first,
      name: components.some(({ name }) => name === nameOfSet(first)) ? withoutNumber(first.name) : nameOfSet(first),
      aliases: copies.flatMap(({ aliases }) => aliases),
      hosts: copies.flatMap(({ hosts }) => hosts),
      workload: { ...first.workload, replicas: { count, origin: "stated", citation: first.workload.citation } },
    };
  });
}

/** A Dapr sidecar is part of its application, which answers to the sidecar's app id. */
export function foldSidecars(components: readonly Component[], services: Value): Component[] {
  return components.filter(({ name, workload }) => {
    const command = workload.command.join(" ");
    const appId = /daprd.*-app-id[ =]([\w.-]+)/.exec(`${workload.image} ${command}`)?.[1];
    const partner =
      services.get(name, "network_mode").text?.replace("service:", "") ??
      /-app-channel-address[ =]([\w.-]+)/.exec(command)?.[1];
    const application = components.find((other) => other.name === partner);
    if (appId) application?.hosts.push(appId);
    return !(appId && application);
  });
}
