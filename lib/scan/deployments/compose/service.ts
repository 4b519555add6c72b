import type { Probe, Volume, Workload } from "@/lib/model/deployment";
import { BUDGETS } from "../../budgets";
import type { Value } from "../../documents/value";
import { holdsManifest } from "../../projects/ecosystems";
import { languageOfFile } from "../../projects/languages";
import { knownText, parseDotenv } from "../variables";
import type { ConfigurationFile, Files } from "../../documents/files";
import { folderOf, resolvePath } from "../../documents/paths";
import { commandProbe } from "../probes";
import { type Build, type Component, component, type ComponentSetting } from "../reader";
import { environmentNamed } from "../environment";
import { plainText } from "../templates";
import { type ComposeProject, dotenvOrExample } from "./project";

const CONFIGURATION_FILE =
  /(\.(conf|cfg|cnf|ya?ml|json|toml|ini|xml|template|tmpl|properties|sh|sql|pem|crt|key)|Caddyfile)$/;

interface Context {
  files: Files;
  project: ComposeProject;
  document: Value;
}

export function readService(name: string, service: Value, context: Context): Component {
  const hosts = [
    name,
    ...service.get("container_name").texts,
    ...service.get("hostname").texts,
    ...service.get("networks").entries.flatMap(([, network]) => network.get("aliases").texts),
  ].filter((host) => !host.includes("$"));
  const ports = service.get("ports").items.flatMap(portOf);
  const probes = probesOf(service.get("healthcheck"));
  const profiles = service.get("profiles").texts;
  const limits = service.get("deploy", "resources", "limits");
  const mounts = service.get("volumes").items.map((volume) => mountOf(volume, context.files));
  return component(name, "compose-service", service.citation, {
    aliases: hosts,
    hosts,
    build: buildOf(service),
    isOptional: profiles.length > 0,
    isScaffolding:
      profiles.length > 0 &&
      profiles.every((profile) => environmentNamed(profile, service.citation)?.kind === "non-production"),
    isChore: ports.length === 0 && runsOnce(name, context.document.get("services")),
    healthcheckDisabled: service.get("healthcheck").exists && probes.length === 0,
    settings: settingsOf(service, context),
    mounts: [...mounts.flatMap((mount) => mount.files), ...configsOf(service, context)],
    mountedFolders: mounts.flatMap((mount) => mount.path ?? []),
    identities: service.get("secrets").items.map((secret) => ({
      kind: "secret",
      name: secret.get("source").or(secret).text ?? "",
      citation: secret.citation,
    })),
    workload: {
      labels: { ...service.get("labels").record, ...service.get("deploy", "labels").record },
      image: knownText(service.get("image").text),
      command: [...service.get("entrypoint").texts, ...service.get("command").texts],
      ports: [...ports, ...service.get("expose").items.flatMap(portOf)],
      exposed: service
        .get("ports")
        .items.some((port) => !/^(127\.|localhost)/.test(port.get("host_ip").or(port).text ?? "")),
      replicas: replicasOf(service),
      probes,
      volumes: [
        ...mounts.map((mount) => mount.volume),
        ...service.get("tmpfs").oneOrMany.map(({ text, citation }): Volume => ({
          mountPath: text?.split(":")[0] ?? "",
          kind: "ephemeral",
          citation,
        })),
      ],
      limits: {
        cpu: limits.get("cpus").or(service.get("cpus")).text,
        memory: limits.get("memory").or(service.get("mem_limit")).text,
      },
      restartPolicy: service.get("restart").or(service.get("deploy", "restart_policy", "condition")).text,
      waitsFor: [
        ...service.get("depends_on").entries.map(([other]) => other),
        ...service.get("links").texts.map((link) => link.replace(/:.*/, "")),
      ],
    },
  });
}

/** Another waits for it to end, or it alone is not restarted. */
function runsOnce(name: string, services: Value): boolean {
  const all = services.entries.map(([, service]) => service);
  const isAwaited = all.some(
    (other) => other.get("depends_on", name, "condition").text === "service_completed_successfully",
  );
  const isKeptRunning = (service: Value): boolean =>
    /^(always|unless-stopped)$/.test(service.get("restart").text ?? "");
  return isAwaited || (services.get(name, "restart").text === "no" && all.some(isKeptRunning));
}

/** A relative path means what it does in the file that holds it. */
function pathOf(value: Value, relative = value.text ?? "."): string {
  return resolvePath(folderOf(value.citation.file), relative);
}

function buildOf(service: Value): Build | null {
  const build = service.get("build");
  if (!build.exists) return null;
  const context = pathOf(build.get("context"));
  return {
    context,
    dockerfile: resolvePath(context, build.get("dockerfile").or(service.get("dockerfile")).text ?? "Dockerfile"),
    hints: [...build.get("target").texts, ...Object.values(build.get("args").record)],
  };
}

function settingsOf(service: Value, { files, project }: Context): ComponentSetting[] {
  const values = new Map<string, Value>();
  for (const entry of service.get("env_file").oneOrMany) {
    const path = dotenvOrExample(files, pathOf(entry.get("path").or(entry)));
    if (path)
      for (const [name, value] of parseDotenv(plainText(files, path), path, project.lookup)) values.set(name, value);
  }
  for (const [name, value] of service.get("environment").entries) {
    values.set(name, value.or(project.variables.get(name) ?? value));
  }
  return [...values].map(([name, { text, citation }]) => ({
    name,
    value: knownText(text),
    fromSecret: false,
    citation,
  }));
}

function replicasOf(service: Value): Workload["replicas"] {
  const stated = service.get("deploy", "replicas").or(service.get("scale"));
  if (stated.integer !== null) return { count: stated.integer, origin: "stated", citation: stated.citation };
  if (stated.exists || service.get("deploy", "mode").text === "global") return null;
  return { count: 1, origin: "default", citation: service.citation };
}

function portOf(entry: Value): Workload["ports"] {
  const parts = entry.isMap ? [entry.get("published").text, entry.get("target").text] : (entry.text ?? "").split(":");
  const port = parseInt(parts.at(-1) ?? "", 10);
  return port ? [{ port, published: parseInt(parts.at(-2) ?? "", 10) || null }] : [];
}

function probesOf(healthcheck: Value): Probe[] {
  const command = healthcheck.get("test").texts.join(" ");
  if (!healthcheck.exists || healthcheck.get("disable").isTrue || command === "NONE") return [];
  return [commandProbe("healthcheck", command, healthcheck.citation)];
}

function mountOf(entry: Value, files: Files): { volume: Volume; path: string | null; files: ConfigurationFile[] } {
  const parts = entry.text?.split(/(?<!^[A-Za-z]):/) ?? [
    entry.get("source").text ?? "",
    entry.get("target").text ?? "",
  ];
  const [source = "", mountPath = "", mode = ""] = parts.length === 1 ? ["", ...parts] : parts;
  const path = source.startsWith(".") ? pathOf(entry, source) : null;
  let kind: Volume["kind"] = "host";
  if (source === "") kind = "ephemeral";
  else if (/^[\w][\w.-]*$/.test(source)) kind = "persistent";
  else if (CONFIGURATION_FILE.test(source) || /\bro\b/.test(mode) || /^\/(etc|docker-entrypoint)/.test(mountPath))
    kind = "configuration";
  return {
    volume: { mountPath, kind, ...(path !== null && { source: path }), citation: entry.citation },
    path,
    files: path === null ? [] : configurationIn(path, mountPath, entry, files),
  };
}

/** A mount of the program's own code is read as code, whatever other files lie among it. */
function configurationIn(path: string, mountPath: string, entry: Value, files: Files): ConfigurationFile[] {
  const mounted = files.under(path);
  const readable = mounted.filter(
    (file) => CONFIGURATION_FILE.test(file) || (file === path && /(^|\/)\w+$|\.(conf\.\w+|alloy)$/.test(file)),
  );
  const isCode = mounted.filter(languageOfFile).length > readable.length || holdsManifest(path, files);
  if (isCode && !mountPath.startsWith("/etc/")) return [];
  const { limit } = BUDGETS.mountedFiles;
  if (readable.length > limit) files.spend("mountedFiles", entry.citation);
  return readable.slice(0, limit).map((file) => files.configuration(file));
}

function configsOf(service: Value, { files, document }: Context): ConfigurationFile[] {
  return service.get("configs").items.flatMap((entry) => {
    const name = entry.get("source").or(entry).text ?? "";
    const config = document.get("configs", name);
    if (config.get("file").exists) return [files.configuration(pathOf(config.get("file")))];
    const { text, details, citation } = config.get("content");
    return text ? [{ name, text, locate: details.locate ?? (() => citation) }] : [];
  });
}
