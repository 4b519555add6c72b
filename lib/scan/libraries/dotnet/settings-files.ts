import { posix } from "node:path";
import type { Value } from "../../documents/value";
import type { SettingValue } from "../../deployments/topology";
import { isWithin } from "../../documents/paths";
import type { Analysis } from "../../evaluate/analysis";
import { serviceFolder } from "../common/service";
import { carried, documentsAt } from "../common/setting-files";

const SETTINGS_FILE = /^(?:appsettings|ocelot|yarp|reverseproxy|configuration)(?:\.([\w.-]+))?\.json$/i;
const ROUTES = /"(?:DownstreamPathTemplate|UpstreamPathTemplate|ServiceDiscoveryProvider|ReverseProxy)"/;
const ENVIRONMENT_NAME =
  /^(?:dev|development|local|docker|compose|k8s|kubernetes|test|testing|qa|staging|prod|production)$/;
const ENVIRONMENT_VARIABLE = /^(?:ASPNETCORE|DOTNET)_ENVIRONMENT$/;
const HOLDS_ADDRESS = /:\/\/|(?:host|server|endpoint|data source)\s*=|^[\w.-]+:\d+/i;
const NAMES_ADDRESS = /^ConnectionStrings:|host(?:name)?$|^(?:ReverseProxy|(?:Re)?Routes):/i;

interface SettingsFile {
  path: string;
  environment: string | undefined;
  /** Keeps its list of routes apart from those of the files that it is merged with. */
  part?: string;
}

/**
 * The settings that a service's files give, strongest first: its environment's file, then the plain one.
 * Other environments' files come last and give only addresses, which say whom it calls but not how patiently.
 */
export function settingsFromFiles(analysis: Analysis): SettingValue[] {
  const { tree, topology, service } = analysis;
  const folder = serviceFolder(analysis);
  const stated = topology.settingsOf(service).find(({ name }) => ENVIRONMENT_VARIABLE.test(name))?.value;
  const environment = (stated ?? "Production").toLowerCase();
  const files = tree.files.flatMap(
    ({ path }) => (isWithin(path, folder) && settingsFile(path, folder, environment, analysis)) || [],
  );
  const read = (isWanted: (name: string | undefined) => boolean): SettingValue[] =>
    files.filter((file) => isWanted(file.environment)).flatMap((file) => settingsIn(file, analysis));
  const local = documentsAt(posix.join(folder, "local.settings.json"), analysis)[0]?.get("Values");
  const profiles = launchProfiles(analysis).flatMap((profile) => flatten(profile.get("environmentVariables"), ""));
  const elsewhere = [...read((name) => name !== undefined && name !== environment), ...flatten(local, ""), ...profiles];
  return [
    ...read((name) => name === environment),
    ...read((name) => name === undefined),
    ...elsewhere.filter(({ name, value }) => NAMES_ADDRESS.test(name) || HOLDS_ADDRESS.test(value ?? "")),
  ];
}

function settingsFile(path: string, folder: string, running: string, analysis: Analysis): SettingsFile | undefined {
  if (!path.endsWith(".json")) return undefined;
  const relative = posix.relative(folder, path).toLowerCase();
  const named = SETTINGS_FILE.exec(relative);
  if (named && relative.startsWith("appsettings")) return { path, environment: named[1] };
  const isOwn = relative.split("/").length <= 3 && analysis.topology.servicesAt(path).includes(analysis.service);
  if (!named && !(isOwn && ROUTES.test(analysis.tree.read(path) ?? ""))) return undefined;
  // A gateway's routes may have any file name, and be split by the service that they lead to.
  const words = relative.split(/[./]/);
  const environment = words.find((word) => word === running || ENVIRONMENT_NAME.test(word));
  const isMain = named && named[1] === environment;
  return { path, environment, part: isMain ? undefined : words.filter((word) => word !== environment).join("-") };
}

function settingsIn({ path, part }: SettingsFile, analysis: Analysis): SettingValue[] {
  const settings = flatten(documentsAt(path, analysis)[0], "");
  return part
    ? settings.map((entry) => ({ ...entry, name: entry.name.replace(/^(?:Re)?Routes:/i, `$&${part}-`) }))
    : settings;
}

/** The ports on which a developer runs the service, and at which other services' settings find it. */
export function launchPorts(analysis: Analysis): number[] {
  const urls = launchProfiles(analysis).flatMap((profile) => profile.get("applicationUrl").texts);
  return [...urls.join(";").matchAll(/:(\d+)/g)].map(([, port]) => Number(port));
}

function launchProfiles(analysis: Analysis): Value[] {
  const folder = serviceFolder(analysis);
  const launch = documentsAt(posix.join(folder, "Properties/launchSettings.json"), analysis)[0];
  return launch?.get("profiles").entries.map(([, profile]) => profile) ?? [];
}

function flatten(value: Value | undefined, name: string): SettingValue[] {
  if (!value) return [];
  const children = value.isList ? value.items.map((item, position) => [position, item] as const) : value.entries;
  const nested = children.flatMap(([key, child]) => flatten(child, name ? `${name}:${key}` : String(key)));
  // An empty value only holds the place of one that is given elsewhere.
  return value.text ? [carried(name, value.text, value.citation)] : nested;
}
