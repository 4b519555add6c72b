import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import { nameOf } from "../../documents/paths";
import type { Analysis } from "../../evaluate/analysis";
import type { FileIr } from "../../ir/nodes";
import { dottedName, walk } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { ABSENT, UNKNOWN, argumentAt, isEmpty, optionsOf, stringOf, typeOf, union } from "../../evaluate/values";
import type { ObjectValue, Value } from "../../evaluate/values";
import { openObject } from "../common/values";

/** Where Django's settings usually are, the deployed ones first. */
const SETTINGS_FILES = [
  /settings[/_]prod\w*\.py$/,
  /(?:^|\/)settings\.py$/,
  /settings\/(?:base|common)\.py$/,
  /settings\/__init__\.py$/,
];
const STARTERS = ["wsgi.py", "asgi.py", "celery.py", "manage.py"];
const DEFAULT_MODULE = /["']DJANGO_SETTINGS_MODULE["']\s*(?:,|\]\s*=)\s*["']([\w.]+)["']/;
const flaskConfigurations = new WeakMap<Analysis, ObjectValue>();

const settingsFiles = new WeakMap<Analysis, FileIr | null>();

/** The module that the deployment names, or else the one that the program names for itself as it starts. */
function djangoSettings(analysis: Analysis): FileIr | null {
  const { files, topology, service, tree } = analysis;
  return remembered(settingsFiles, analysis, () => {
    const deployed = topology.settingsOf(service).find(({ name }) => name === "DJANGO_SETTINGS_MODULE")?.value;
    const starters = STARTERS.flatMap((name) => files.filter(({ path }) => nameOf(path) === name));
    const defaults = starters.map(({ path }) => DEFAULT_MODULE.exec(tree.read(path) ?? "")?.[1]);
    // A default for developers gives way to the module for production, which a deployment would name.
    const named = [deployed, ...defaults.filter((module) => !/(local|dev\w*|test\w*)$/.test(module ?? ""))]
      .flatMap((module) =>
        module ? [".py", "/__init__.py"].map((end) => `/${module.replaceAll(".", "/")}${end}`) : [],
      )
      .map((ending) => files.find(({ path }) => `/${path}`.endsWith(ending)));
    const usual = SETTINGS_FILES.map((pattern) => files.find(({ path }) => pattern.test(path)));
    return [...named, ...usual].find(Boolean) ?? null;
  });
}

/** Where Django's settings module sets one, or else its first line, as when it imports the setting. */
export function placeOfSetting(name: string, analysis: Analysis): Citation | undefined {
  const file = djangoSettings(analysis);
  if (!file) return undefined;
  let line: number | undefined;
  walk(file.body, (node) => {
    if (node.kind === "assign" && dottedName(node.target) === name) line ??= node.line;
  });
  return { file: file.path, line: line ?? 1 };
}

function isForTests(source: Value): boolean {
  return source.kind === "type" && /test/i.test(source.definition.name);
}

/** A setting that a framework reads for itself: from Flask's configuration, Django's settings or a settings class. */
export function applicationSetting(name: string, analysis: Analysis): Value {
  const file = djangoSettings(analysis);
  const stated =
    flaskConfigurations.get(analysis)?.fields.get(name) ?? (file && analysis.modules.exported(name, [file])?.value);
  if (stated && !isEmpty(stated)) return stated;
  const holders = analysis.types
    .all()
    .filter(
      ({ definition }) => definition.fields.some((field) => field.name === name) && !/test/i.test(definition.name),
    );
  const deployed = holders.filter(({ definition }) => /prod/i.test(definition.name));
  return union([
    ABSENT,
    ...(deployed.length > 0 ? deployed : holders).map((type) => analysis.member(type, name, type.scope)),
  ]);
}

/** Tells the clients that are known only by their type where the application's settings point them. */
export function configureClient(
  root: string,
  options: Record<string, Value>,
  analysis: Analysis,
  citation: Citation,
): void {
  const values = Object.entries(options).map(([name, value]) => ({ name, value }));
  analysis.handles.noteBuilt(analysis.handles.call(analysis.handles.root(root), values, citation));
}

/** Django's `settings` and Flask's `config`, which a whole application shares. */
export const applicationSettings: Framework = (analysis) => {
  const configuration = openObject(analysis);
  flaskConfigurations.set(analysis, configuration);
  const file = djangoSettings(analysis);

  const load = (source: Value, invocation: Invocation): void => {
    const { scope } = invocation;
    const path = source.kind === "setting" ? analysis.settings.describe(source) : stringOf(source);
    if (path) {
      const [, module = "", last = ""] = /^(?:(.*)[.:])?(\w+)$/.exec(path.replace(/\.py$/, "")) ?? [];
      const imported = analysis.modules.import(module || last, scope.activation.function.file);
      if (imported.kind === "module") load(module ? analysis.member(imported, last, scope) : imported, invocation);
      return;
    }
    const type = typeOf(source);
    const names = [
      ...(type
        ? analysis.types.lineage(type).flatMap(({ definition }) => definition.fields.map(({ name }) => name))
        : []),
      ...(source.kind === "module"
        ? source.files.flatMap((loaded) => [...analysis.modules.program.declaredIn(loaded)])
        : []),
    ];
    for (const name of names.filter((candidate) => /^[A-Z\d_]+$/.test(candidate)))
      configuration.fields.set(
        name,
        union([configuration.fields.get(name) ?? ABSENT, analysis.member(source, name, scope)]),
      );
  };

  return {
    values: {
      ...(file && { "django.conf.settings": { kind: "module", name: "django.conf.settings", files: [file] } }),
      "flask.Flask.config": configuration,
      "flask.current_app.config": configuration,
    },
    call(invocation) {
      if (invocation.receiver !== configuration || !/^from_(?:object|pyfile)$/.test(invocation.name)) return undefined;
      const sources = optionsOf(argumentAt(invocation.arguments, 0));
      const named = sources.find((source) => source.kind === "setting" && analysis.settings.describe(source));
      for (const source of named ? [named] : sources.filter((other) => !isForTests(other))) load(source, invocation);
      return UNKNOWN;
    },
    // The application server calls a factory that nothing in the source does.
    discover() {
      for (const [linked, closure] of analysis.functions.closures) {
        if (/^(?:create|make|get)_app(?:lication)?$/.test(linked.name) && !analysis.functions.activations.has(linked))
          analysis.functions.enter(closure);
      }
    },
  };
};
