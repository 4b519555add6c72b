import { uniqueBy } from "@/lib/model/collections";
import type { Probe, Volume, Workload } from "@/lib/model/deployment";
import { endsAlike } from "../catalog/names";
import type { Value } from "../../documents/value";
import type { ConfigurationFile } from "../../documents/files";
import { commandProbe } from "../probes";
import { type Component, component } from "../reader";
import { Cluster, kindOf, namespaceOf, objectName, podTemplatePath, selects } from "./cluster";
import { meshOf, meshTimeoutOf } from "./mesh";
import { operatedComponents } from "./operators";
import { autoscalerLoads, autoscalerOf, replicasOf, rolloutOf, spreadOf } from "./scaling";
import { dataOf, identitiesOf, settingsOf } from "./settings";

const SIDECAR = /sidecar|istio|linkerd|daprd|exporter|cloud-?sql|fluent|filebeat|otel|agent|oauth2/;
const ROUTE_KINDS = ["Ingress", "HTTPRoute", "GRPCRoute", "IngressRoute", "Route", "VirtualService"];

/** `teamName` undoes what a chart or an overlay adds to an object's name. */
export function componentsOf(objects: readonly Value[], teamName: (object: Value) => string = objectName): Component[] {
  const cluster = new Cluster(objects);
  return objects.flatMap((object) => {
    const path = podTemplatePath(object);
    return path
      ? [readWorkload(object, object.get(...path), teamName, cluster)]
      : operatedComponents(object, teamName(object));
  });
}

function readWorkload(object: Value, pod: Value, teamName: (object: Value) => string, cluster: Cluster): Component {
  const labels = pod.get("metadata", "labels").record;
  const containers = pod.get("spec", "containers").items;
  const main = mainContainer(containers, objectName(object)) ?? pod;
  const services = cluster
    .beside(object, "Service")
    .filter((service) => selects(service.get("spec", "selector"), labels));
  const scaled = rolloutOf(object, cluster) ?? object;
  const autoscaler = autoscalerOf(scaled, cluster);
  const budget = cluster
    .beside(object, "PodDisruptionBudget")
    .find((other) => selects(other.get("spec", "selector"), labels));
  const hosts = [...services.map(objectName), ...pod.get("metadata", "annotations", "dapr.io/app-id").texts];
  const name = teamName(object).replace(/-(deployment|deploy|depl|statefulset|sts|rc)$/, "");
  // `reviews-v1` and `reviews-v2` behind the Service `reviews` are one component.
  const unversioned = name.replace(/-(v\d+|canary|stable|blue|green)$/, "");
  return component(
    services.map(teamName).includes(unversioned) ? unversioned : name,
    kindOf(object),
    object.get("kind").citation,
    {
      aliases: [objectName(object), ...hosts],
      hosts,
      isChore: kindOf(object) === "Job" || object.get("metadata", "annotations", "helm.sh/hook").exists,
      settings: uniqueBy(
        [main, ...containers].flatMap((container) => settingsOf(container, object, cluster)),
        (setting) => setting.name,
      ),
      mounts: mountedFiles(pod, object, cluster),
      identities: identitiesOf(pod, object, cluster),
      loads: autoscalerLoads(autoscaler),
      workload: {
        name: objectName(object),
        namespace: namespaceOf(object),
        labels,
        image: main.get("image").text,
        command: [...main.get("command").texts, ...main.get("args").texts],
        ports: portsOf(main, services),
        exposed: services.some((service) => isExposed(service, cluster)),
        replicas: replicasOf(scaled, autoscaler),
        autoscaler,
        disruptionBudget: budget?.get("kind").citation ?? null,
        probes: probesOf(main),
        volumes: main.get("volumeMounts").items.map((mount) => volumeOf(mount, pod, object)),
        limits: {
          cpu: main.get("resources", "limits", "cpu").text,
          memory: main.get("resources", "limits", "memory").text,
        },
        restartPolicy: pod.get("spec", "restartPolicy").text ?? "Always",
        redundancy: spreadOf(pod.get("spec")),
        ...meshOf(object, pod, cluster),
        ...meshTimeoutOf(services, cluster),
      },
    },
  );
}

function mainContainer(containers: readonly Value[], workloadName: string): Value | undefined {
  const nameOf = (container: Value): string => container.get("name").text ?? "";
  return (
    containers.find((container) => endsAlike(nameOf(container), workloadName)) ??
    containers.find((container) => !SIDECAR.test(nameOf(container))) ??
    containers[0]
  );
}

function portNumber(port: Value, container: Value): number | null {
  const named = container.get("ports").items.find((declared) => port.exists && declared.get("name").text === port.text);
  return port.integer ?? named?.get("containerPort").integer ?? null;
}

function portsOf(container: Value, services: Value[]): Workload["ports"] {
  const served = services
    .flatMap((service) => service.get("spec", "ports").items)
    .map((entry) => ({
      port: portNumber(entry.get("targetPort").or(entry.get("port")), container),
      published: entry.get("port").integer,
    }));
  const declared = container
    .get("ports")
    .items.map((entry) => ({ port: entry.get("containerPort").integer, published: null }));
  return uniqueBy([...served, ...declared], ({ port }) => port).flatMap(({ port, published }) =>
    port ? [{ port, published }] : [],
  );
}

function isExposed(service: Value, cluster: Cluster): boolean {
  if (/^(LoadBalancer|NodePort)$/.test(service.get("spec", "type").text ?? "")) return true;
  return cluster
    .beside(service, ...ROUTE_KINDS)
    .filter((route) => kindOf(route) !== "VirtualService" || route.get("spec", "gateways").exists)
    .flatMap((route) => [...route.get("spec").descendants()])
    .some(
      (value) =>
        value.get("name").or(value.get("serviceName")).or(value.get("destination", "host")).text ===
        objectName(service),
    );
}

function probesOf(container: Value): Probe[] {
  return (["liveness", "readiness", "startup"] as const).flatMap((kind): Probe[] => {
    const probe = container.get(`${kind}Probe`);
    if (probe.entries.length === 0) return [];
    if (probe.get("exec").exists)
      return [commandProbe(kind, probe.get("exec", "command").texts.join(" "), probe.citation)];
    const http = probe.get("httpGet");
    const port = portNumber(http.or(probe.get("tcpSocket")).or(probe.get("grpc")).get("port"), container);
    return [{ kind, path: http.exists ? (http.get("path").text ?? "/") : null, port, citation: probe.citation }];
  });
}

function volumeOf(mount: Value, pod: Value, workload: Value): Volume {
  const name = mount.get("name").text;
  const mountPath = mount.get("mountPath").text ?? "";
  const claim = workload.get("spec", "volumeClaimTemplates").items.find((template) => objectName(template) === name);
  if (claim) return { mountPath, kind: "persistent", citation: claim.citation };
  const volume = pod.get("spec", "volumes").items.find((candidate) => candidate.get("name").text === name);
  // A volume that names no source is an emptyDir.
  const [source = "emptyDir", definition = volume ?? mount] = volume?.entries.find(([key]) => key !== "name") ?? [];
  let kind: Volume["kind"] = "persistent";
  if (/^(emptyDir|ephemeral)$/.test(source)) kind = "ephemeral";
  else if (source === "hostPath") kind = "host";
  else if (
    /^(configMap|secret|projected|downwardAPI)$/.test(source) ||
    definition.get("driver").text?.includes("secret")
  )
    kind = "configuration";
  return { mountPath, kind, citation: definition.citation };
}

function mountedFiles(pod: Value, workload: Value, cluster: Cluster): ConfigurationFile[] {
  return pod
    .get("spec", "volumes")
    .items.flatMap((volume) => [volume, ...volume.get("projected", "sources").items])
    .flatMap((volume) => [...dataOf(cluster.find(workload, "ConfigMap", volume.get("configMap", "name").text))])
    .map(([name, { text, details, citation }]) => ({
      name,
      text: text ?? "",
      locate: details.locate ?? (() => citation),
    }));
}
