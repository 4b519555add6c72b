import { z } from "zod";
import { citationSchema } from "./citation";

/** One way in which the source says that the system is run: a compose project, an overlay, a chart. */
export const deploymentSchema = z.object({
  id: z.string(),
  platform: z.enum(["compose", "kubernetes", "kustomize", "helm", "terraform", "bicep", "arm", "azd", "aspire"]),
  files: z.array(z.string()),
  /** Whether claims are made from this one. Infrastructure and the manifests that run on it can both be. */
  selected: z.boolean(),
  /** The kind of environment, only where the deployment itself says which it is. */
  environment: z
    .object({ kind: z.enum(["production", "pre-production", "non-production"]), citation: citationSchema })
    .nullable(),
  /** Why it is taken to be for a developer's machine or for tests. Such a one is selected only on request. */
  development: z.object({ reason: z.string(), citation: citationSchema }).optional(),
});
export type Deployment = z.infer<typeof deploymentSchema>;

export const probeSchema = z.object({
  kind: z.enum(["liveness", "readiness", "startup", "healthcheck"]),
  /** An HTTP path, or null for TCP, gRPC and command probes. */
  path: z.string().nullable(),
  port: z.int().nullable(),
  citation: citationSchema,
});
export type Probe = z.infer<typeof probeSchema>;

export const volumeSchema = z.object({
  mountPath: z.string(),
  kind: z.enum(["persistent", "ephemeral", "host", "configuration"]),
  /** The file or folder of the source that is mounted, if it is one. */
  source: z.string().optional(),
  citation: citationSchema,
});
export type Volume = z.infer<typeof volumeSchema>;

export const settingSchema = z.object({
  name: z.string(),
  /** Redacted where secret. Null when the value is given outside the source. */
  value: z.string().nullable(),
  fromSecret: z.boolean(),
  citation: citationSchema,
});
export type Setting = z.infer<typeof settingSchema>;

/** A node as one deployment runs it. Null means that the deployment does not say. */
export const workloadSchema = z.object({
  node: z.string(),
  deployment: z.string(),
  name: z.string(),
  /**
   * `Deployment`, `StatefulSet`, `Job`, `compose-service`, or an Azure resource type. A `helm-dependency` or
   * `custom-resource` is run by something outside the source, which may add probes and volumes.
   */
  type: z.string(),
  namespace: z.string().nullable(),
  labels: z.record(z.string(), z.string()),
  /** The labels whose values follow from a Helm release's name, namespace or version, which the source does not fix. */
  releaseLabels: z.array(z.string()).optional(),
  image: z.string().nullable(),
  command: z.array(z.string()),
  ports: z.array(z.object({ port: z.int(), published: z.int().nullable() })),
  /** Reachable from outside: an ingress, a load balancer or a published port. */
  exposed: z.boolean(),
  replicas: z
    .object({ count: z.int(), origin: z.enum(["stated", "autoscaler", "default"]), citation: citationSchema })
    .nullable(),
  autoscaler: z
    .object({ min: z.int(), max: z.int().nullable(), target: z.string().nullable(), citation: citationSchema })
    .nullable(),
  disruptionBudget: citationSchema.nullable(),
  probes: z.array(probeSchema),
  volumes: z.array(volumeSchema),
  limits: z.object({ cpu: z.string().nullable(), memory: z.string().nullable() }),
  restartPolicy: z.string().nullable(),
  /** Start order only. Waiting for a node is not calling it. */
  waitsFor: z.array(z.string()),
  settings: z.array(settingSchema),
  redundancy: z
    .object({ scope: z.enum(["local", "zone", "region"]), detail: z.string(), citation: citationSchema })
    .nullable(),
  /** The service mesh that it is a member of. */
  mesh: z.object({ name: z.enum(["istio", "linkerd"]), citation: citationSchema }).optional(),
  /** The limit that a service mesh puts on every HTTP and gRPC call to it. */
  meshTimeout: z.object({ milliseconds: z.number().nullable(), citation: citationSchema }).optional(),
  /** Part of it comes from a template that the source lacks, so it may have more probes and volumes. */
  incomplete: z.literal(true).optional(),
  backup: z.object({ detail: z.string(), citation: citationSchema }).nullable(),
  citation: citationSchema,
});
export type Workload = z.infer<typeof workloadSchema>;

/** `ghcr.io/acme/cart:1.2` gives `acme`. */
export function publisherOf(image: string | null): string | undefined {
  return image?.split("/").at(-2);
}
