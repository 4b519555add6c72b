import type { State } from "@/lib/model/audit-pack";
import type { Citation } from "@/lib/model/citation";
import type { Workload } from "@/lib/model/deployment";
import { isContainer, type Placed } from "./workloads";

export interface Storage {
  durability: State["durability"];
  /** To follow the node's name: `mounts no volume`. */
  detail: string;
  citation: Citation;
}

const NOT_DATA =
  /^\/(tmp|run|etc|dev|var\/(run|log|tmp)|docker-entrypoint|healthchecks?)|\.(sql|sh|js|json|ya?ml|conf|cnf|xml)$/;

/** Where the usual images of each product write, unless a setting or an argument says otherwise. */
const DATA_FOLDERS: Record<string, string[]> = {
  postgresql: ["/var/lib/postgresql", "/var/lib/pgsql", "/pgdata", "/home/postgres/pgdata"],
  mysql: ["/var/lib/mysql"],
  sqlserver: ["/var/opt/mssql"],
  mongodb: ["/data/db"],
  redis: ["/data"],
  cassandra: ["/var/lib/cassandra", "/var/lib/scylla"],
  elasticsearch: ["/usr/share/elasticsearch/data", "/usr/share/opensearch/data"],
  clickhouse: ["/var/lib/clickhouse"],
  rabbitmq: ["/var/lib/rabbitmq"],
};
const SQL_IMAGES = { postgresql: /postg/, mysql: /mysql|mariadb|percona(:|$)/, sqlserver: /mssql/ };
const USUAL_IMAGE =
  /^(docker\.io\/)?(library\/)?[\w-]+(:|@|$)|(^|\/)(postgis|pgvector|timescale|valkey|mssql|clickhouse|elasticsearch|opensearchproject)\//;

function overlap(left: string, right: string): boolean {
  return `${left}/`.startsWith(`${right}/`) || `${right}/`.startsWith(`${left}/`);
}

/** Rival deployments may run one store on different engines, so the image counts before the node's technology. */
function dataFoldersOf({ workload, node }: Placed): string[] | undefined {
  const engine = Object.entries(SQL_IMAGES).find(([, pattern]) => pattern.test(workload.image ?? ""))?.[0];
  return DATA_FOLDERS[engine ?? node.technology ?? ""];
}

/** False only when the store is known to write somewhere else. */
function mayWriteTo({ workload, node }: Placed, mountPath: string): boolean {
  const folders = dataFoldersOf({ workload, node });
  const path = mountPath.replace(/\/+$/, "");
  const hasOwnSettings = workload.volumes.some(
    (volume) => volume.kind === "configuration" && !volume.mountPath.startsWith("/docker-entrypoint"),
  );
  if (!folders || hasOwnSettings || !path.startsWith("/") || !USUAL_IMAGE.test(workload.image ?? "")) return true;
  const told = [...workload.command, ...workload.settings.map(({ value }) => value ?? "")];
  return folders.some((folder) => overlap(folder, path)) || told.some((text) => text.includes(path));
}

/** Where a datastore or broker keeps its data, as far as its deployment shows. */
export function storageOf({ workload, node }: Placed): Storage {
  const { citation } = workload;
  if (node.kind !== "datastore" && node.kind !== "broker")
    return { durability: "unknown", detail: "is not a store", citation };
  if (!isContainer(workload)) {
    return node.azureResourceType && !/redis|container/i.test(node.azureResourceType)
      ? { durability: "durable", detail: "is a managed service", citation }
      : { durability: "unknown", detail: "keeps its data where the deployment does not show", citation };
  }
  const aside = workload.volumes.filter(
    ({ kind, mountPath }) => kind !== "configuration" && !mayWriteTo({ workload, node }, mountPath),
  );
  const storage = containerStorage({
    ...workload,
    volumes: workload.volumes.filter((volume) => !aside.includes(volume)),
  });
  const unused = aside.find(({ kind, mountPath }) => kind !== "ephemeral" && !NOT_DATA.test(mountPath));
  if (storage.durability !== "ephemeral" || !unused) return storage;
  const detail = `writes to ${dataFoldersOf({ workload, node })?.[0]}, but has its lasting volume on ${unused.mountPath}`;
  return { durability: "ephemeral", detail, citation: unused.citation };
}

export function containerStorage(workload: Workload): Storage {
  const { citation } = workload;
  const volumes = workload.volumes.filter(
    ({ kind, mountPath }) => kind !== "configuration" && !NOT_DATA.test(mountPath),
  );
  const lasting = volumes.find(({ kind }) => kind !== "ephemeral");
  if (lasting)
    return {
      durability: "durable",
      detail: `keeps ${lasting.mountPath} on a lasting volume`,
      citation: lasting.citation,
    };
  if (workload.incomplete)
    return { durability: "unknown", detail: "may get a volume from a template that the source lacks", citation };
  const [scratch] = volumes;
  return scratch
    ? {
        durability: "ephemeral",
        detail: `keeps ${scratch.mountPath} on a volume that goes with its instance`,
        citation: scratch.citation,
      }
    : { durability: "ephemeral", detail: "mounts no volume for its data", citation };
}
