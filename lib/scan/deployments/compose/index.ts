import { groupBy } from "@/lib/model/collections";
import { plain } from "../catalog/names";
import { technologyOfImage } from "../catalog/technologies";
import type { Value } from "../../documents/value";
import { environmentNamed } from "../environment";
import type { Files } from "../../documents/files";
import { folderOf, nameOf } from "../../documents/paths";
import type { Component, DeploymentDraft, DeploymentReader } from "../reader";
import { plainText, TEMPLATE_SUFFIX } from "../templates";
import { developmentSign } from "./development";
import { foldCopies, foldSidecars } from "./copies";
import { mergeCompose } from "./merge";
import { ComposeProject } from "./project";
import { readService } from "./service";
import { DEFAULT_FILE, isRunnable, OVERRIDE_FILE, type Stack, stacksOf } from "./stacks";

export const composeReader: DeploymentReader = {
  formats: [
    {
      name: "Docker Compose",
      reads:
        "`.env`, interpolation, anchors, `include`, `extends`, override files, `!override`, `!reset`, and files that are Jinja, Handlebars or Go templates",
    },
  ],
  read(files) {
    const templates = files.named(/compose(.*\.ya?ml)?\.\w+$/i).filter((path) => TEMPLATE_SUFFIX.test(path));
    const candidates = [...files.named(/\.ya?ml$/), ...templates].filter((path) => isComposeFile(files, path));
    const drafts = [...groupBy(candidates, folderOf).values()]
      .flatMap((siblings) => stacksOf(files, siblings))
      .flatMap((stack) => files.attempt(stack.main, () => readApart(files, stack)) ?? []);
    const isPartOfAnother = ({ main }: Loaded): boolean => drafts.some((other) => other.referred.includes(main));
    const own = drafts.filter((loaded) => !isPartOfAnother(loaded)).map(({ draft }) => draft);
    return own.every(({ development }) => development) ? [...own, ...readExamples(files)] : own;
  },
};

interface Loaded {
  main: string;
  /** The files that it takes in through `include` or `extends`. */
  referred: string[];
  draft: DeploymentDraft;
}

function isComposeFile(files: Files, path: string): boolean {
  const text = plainText(files, path);
  const isNamedSo = /(?<!process-)compose|^docker-stack/i.test(nameOf(path));
  if (/^(jobs|apiVersion|stages|steps|pipelines):/m.test(text) || /^(azure|values|render)/.test(nameOf(path)))
    return false;
  if (isNamedSo) return /^["']?(services|include)["']?\s*:|^\s+(image|build):/m.test(text);
  return /^services:/m.test(text) && /^[ \t]+(image: *\S|build:)/m.test(text) && !text.includes("{{");
}

/** An override file is often what turns a production file, complete in itself, into a developer's. */
function readApart(files: Files, stack: Stack): Loaded[] {
  const whole = readStack(files, stack);
  const [, override = ""] = stack.layers;
  if (!whole?.draft.development || !OVERRIDE_FILE.test(override)) return whole ? [whole] : [];
  const base = readStack(files, { main: stack.main, layers: [stack.main] });
  const isComplete = base?.draft.components.some(({ build, settings }) => build && settings.length > 0);
  if (!base || base.draft.development || !isComplete) return [whole];
  return [base, { ...whole, main: override, draft: { ...whole.draft, id: `compose:${override}` } }];
}

/** A file for self-hosting is often kept among the examples. It pulls its images, and what is wrong in it is no gap. */
function readExamples(source: Files): DeploymentDraft[] {
  const paths = source.tree.files.flatMap(({ path, role }) =>
    role === "sample" && DEFAULT_FILE.test(path) ? path : [],
  );
  if (paths.length === 0) return [];
  const files = source.withoutSkips();
  return paths.flatMap((main) => {
    const draft = files.attempt(main, () => readStack(files, { main, layers: [main] }))?.draft;
    return draft && !draft.development && draft.components.every(({ build }) => !build)
      ? { ...draft, isExample: true }
      : [];
  });
}

function readStack(files: Files, { main, layers }: Stack): Loaded | null {
  const project = new ComposeProject(files, folderOf(main));
  const document = layers.map((path) => project.load(path)).reduce((base, override) => mergeCompose(base, override));
  const services = document.get("services").entries.filter(([, service]) => isRunnable(service));
  const components = services.map(([name, service]) => readService(name, service, { files, project, document }));
  if (components.length === 0) return null;
  addLinkAliases(
    components,
    services.flatMap(([, service]) => service.get("links").texts),
  );
  addTraefikRoutes(components, services);
  const environment = environmentNamed(main, { file: main, line: 1 });
  if (TEMPLATE_SUFFIX.test(main)) aimPlaceholders(components);
  const development =
    environment?.kind === "non-production"
      ? { reason: "its path says so", citation: environment.citation }
      : environment
        ? undefined
        : developmentSign(main, document.get("services"), components, files);
  return {
    main,
    referred: [...project.loaded].filter(
      (path) => !layers.includes(path) && !DEFAULT_FILE.test(folderOf(path) === folderOf(main) ? path : ""),
    ),
    draft: {
      id: `compose:${main}`,
      platform: "compose",
      files: [...project.loaded],
      environment,
      ...(development && { development }),
      components: foldCopies(foldSidecars(components, document.get("services"))),
    },
  };
}

/** An installer fills `CORE_URL` with the address of the component that it calls `core`. */
function aimPlaceholders(components: readonly Component[]): void {
  for (const setting of components.flatMap(({ settings }) => settings).filter(({ value }) => value === null)) {
    const [, subject = ""] = /^_?(\w+?)_(?:URL|URI|HOST|ADDR|ADDRESS|ENDPOINT)(?:_|$)/i.exec(setting.name) ?? [];
    setting.target = components.find(({ name }) => plain(name) === plain(subject))?.name;
  }
}

function addLinkAliases(components: Component[], links: string[]): void {
  for (const [name, alias] of links.map((link) => link.split(":"))) {
    if (alias) components.find((other) => other.name === name)?.hosts.push(alias);
  }
}

/** Traefik finds its backends by their labels. */
function addTraefikRoutes(components: Component[], services: [string, Value][]): void {
  const routes = services.flatMap(([target, service]) => {
    const labels = [...service.get("labels").entries, ...service.get("deploy", "labels").entries];
    const [, rule] = labels.find(([key]) => /^traefik\..*\brule$/.test(key)) ?? [];
    const isOff = labels.some(([key, value]) => key === "traefik.enable" && value.text === "false");
    return rule && !isOff ? [{ target, citation: rule.citation }] : [];
  });
  components.find(({ workload }) => technologyOfImage(workload.image)?.id === "traefik")?.routesTo.push(...routes);
}
