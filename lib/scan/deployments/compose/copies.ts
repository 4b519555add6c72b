import { groupBy } from "@/lib/model/collections";
import { technologyOfImage } from "../catalog/technologies";
import type { Value } from "../../documents/value";
import type { Component } from "../reader";

/** Numbered copies of these are members of one cluster. Those of a database may each hold their own data. */
const CLUSTERED = /^(kafka|zookeeper|consul|etcd|elasticsearch|cassandra|cockroachdb|nats|rabbitmq|nacos)$/;

function withoutNumber(name: string): string {
  return name.replace(/[-_]?\d+$/, "");
}

/** `kafka1`, `kafka2` and `kafka3` are three replicas of `kafka`, and not three brokers with one replica each. */
export function foldCopies(components: readonly Component[]): Component[] {
  const groups = groupBy(components, (component) => {
    const { name, build, workload } = component;
    const technology = technologyOfImage(workload.image);
    const isCopy = build !== null || (technology ? CLUSTERED.test(technology.id) : name !== withoutNumber(name));
    return isCopy ? JSON.stringify([withoutNumber(name), build ?? workload.image]) : component;
  });
  return [...groups.values()].map((copies) => {
    const [first] = copies;
    if (copies.length === 1) return first;
    const count = copies.reduce((total, { workload }) => total + (workload.replicas?.count ?? 1), 0);
    return {
      ...first,
      name: withoutNumber(first.name),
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
