import type { Value } from "../../documents/value";
import { LONGEST_ADDRESS } from "../join/addresses";
import { knownText } from "../variables";
import type { Component, ComponentSetting } from "../reader";
import { type Cluster, kindOf } from "./cluster";

/** The entries of a ConfigMap or Secret, decoded. */
export function dataOf(holder: Value | undefined): Map<string, Value> {
  if (!holder) return new Map();
  const decode = (value: Value): Value => value.holding(Buffer.from(value.text ?? "", "base64").toString());
  const data = holder
    .get("data")
    .entries.map(([key, value]) => [key, kindOf(holder) === "Secret" ? decode(value) : value] as const);
  return new Map([...data, ...holder.get("stringData").entries]);
}

/** A container's environment. Each value is cited where it is written, which may be in a ConfigMap. */
export function settingsOf(container: Value, workload: Value, cluster: Cluster): ComponentSetting[] {
  const settings = new Map<string, ComponentSetting>();
  const dataAt = (reference: Value, fromSecret: boolean): Map<string, Value> =>
    dataOf(cluster.find(workload, fromSecret ? "Secret" : "ConfigMap", reference.get("name").text));

  for (const source of container.get("envFrom").items) {
    const fromSecret = source.get("secretRef").exists;
    for (const [key, { text, citation }] of dataAt(
      source.get("secretRef").or(source.get("configMapRef")),
      fromSecret,
    )) {
      const name = (source.get("prefix").text ?? "") + key;
      settings.set(name, { name, value: knownText(text), fromSecret, citation });
    }
  }
  for (const entry of container.get("env").items) {
    const name = entry.get("name").text;
    if (!name) continue;
    const fromSecret = entry.get("valueFrom", "secretKeyRef").exists;
    const reference = entry.get("valueFrom", fromSecret ? "secretKeyRef" : "configMapKeyRef");
    const { text, citation } = dataAt(reference, fromSecret).get(reference.get("key").text ?? "") ?? entry.get("value");
    const value =
      text?.replace(
        /\$\((\w+)\)/g,
        (written, other: string) => settings.get(other)?.value?.slice(0, LONGEST_ADDRESS) ?? written,
      ) ?? null;
    settings.set(name, { name, value: knownText(value), fromSecret, citation });
  }
  return [...settings.values()];
}

export function identitiesOf(pod: Value, workload: Value, cluster: Cluster): Component["identities"] {
  const identities: Component["identities"] = [];
  const add = (kind: Component["identities"][number]["kind"], { text, citation }: Value): void => {
    if (text && !identities.some((other) => other.kind === kind && other.name === text))
      identities.push({ kind, name: text, citation });
  };
  const account = pod.get("spec", "serviceAccountName").or(pod.get("spec", "serviceAccount"));
  if (account.text !== "default") add("service-account", account);
  const annotations =
    cluster.find(workload, "ServiceAccount", account.text)?.get("metadata", "annotations").entries ?? [];
  const [, federated] =
    annotations.find(([key]) => /workload\.identity\/client-id|role-arn|gcp-service-account/.test(key)) ?? [];
  const label = pod.get("metadata", "labels", "azure.workload.identity/use");
  const evidence = label.isTrue ? label : federated;
  if (evidence) add("managed-identity", evidence.holding(account.text ?? "default"));
  for (const value of pod.get("spec").descendants()) {
    add(
      "secret",
      value.get("secretKeyRef", "name").or(value.get("secretRef", "name")).or(value.get("secret", "secretName")),
    );
    add("secret", value.get("volumeAttributes", "secretProviderClass"));
  }
  return identities;
}
