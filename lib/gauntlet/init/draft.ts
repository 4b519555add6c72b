import { join } from "node:path";
import { uniqueBy } from "@/lib/model/collections";
import { Refusal } from "@/lib/model/errors";
import { isStoreKind } from "@/lib/model/graph";
import { listOf } from "@/lib/model/prose";
import { SABOTAGES } from "../faults";
import { OPEN_MARK, PLAN_VERSION, planSchema, type WrittenPlan } from "../plan/schema";
import type { Comment, PlanDraft } from "../plan/write";
import { isInstalled } from "../system/programs";
import { chooseMembers } from "./members";
import { draftPrivateService } from "./private";
import { Folder, type Need, type Project, type ServiceDraft } from "./project";
import { draftScenarios } from "./scenarios";
import { draftService } from "./services";
import { recipeFor } from "./stacks";
import { type DraftLoad, Loads } from "./traffic";

export interface Draft extends PlanDraft {
  /** The programs that this machine lacks. */
  missing: (Need & { service: string; isLeftOut: boolean })[];
}

/** Containers take longer to start, and each scenario starts them afresh. */
const SECONDS_PER_SCENARIO = { compose: 180, local: 90 };
const READINESS_SECONDS = 600;

interface Parts {
  drafts: ServiceDraft[];
  composeFiles: string[];
  isPrivate: boolean;
}

export function draftPlan(project: Project): Draft {
  const whole = draftParts(project);
  const spare = spareWorkers(project, whole.drafts);
  const canSpare = spare.length > 0 && spare.length < whole.drafts.length;
  const parts = canSpare ? draftParts({ ...project, without: [...(project.without ?? []), ...spare] }) : whole;
  const { plan, comments } = planFor(project, parts);
  const missing = whole.drafts.flatMap((draft) => {
    const service = draft.member.node.id;
    const isLeftOut = spare.includes(service) && !(service in plan.services);
    return service in plan.services || isLeftOut
      ? lacks(project, draft).map((need) => ({ ...need, service, isLeftOut }))
      : [];
  });
  return { plan, missing, comments };
}

/** A worker that cannot run here need not keep the rest from being tried. */
function spareWorkers(project: Project, drafts: ServiceDraft[]): string[] {
  const isCalled = (id: string): boolean =>
    project.model.edges.some(({ to }) => to === id) || project.experiment?.fault.target === id;
  return drafts
    .filter(({ member, service }) => service.port === "none" && !service.job && !isCalled(member.node.id))
    .filter((draft) => lacks(project, draft).length > 0)
    .map(({ member }) => member.node.id);
}

/** The scenarios, with only the loads and the services that they need. */
function planFor(project: Project, { drafts: all, composeFiles, isPrivate }: Parts): PlanDraft {
  const loads = new Loads(project, all);
  const { scenarios, used, comments } = draftScenarios(project, all, loads);
  // A rehearsal has one load, which is then the plan's own.
  const [main = loads.main] = project.experiment ? used : [];
  const others = uniqueBy(used, ({ name }) => name).filter(({ name }) => name !== main.name);
  const wanted = [
    ...scenarios.flatMap(({ target, caller }) => [target, caller ?? target]),
    ...[main, ...others].flatMap((load) => [...servicesCalledBy(load), ...loads.nodesUnder(load)]),
  ];
  const drafts = withDependencies(wanted, all);
  const install = commandsOf("install", drafts);
  const perScenario =
    SECONDS_PER_SCENARIO[composeFiles.length > 0 ? "compose" : "local"] + (project.experiment?.seconds ?? 0);
  const plan: WrittenPlan = {
    planVersion: PLAN_VERSION,
    name: project.model.name,
    seed: 1,
    network: isPrivate ? "private" : undefined,
    composeFiles: composeFiles.length > 0 ? composeFiles : undefined,
    install: install.length > 0 ? install : undefined,
    tests: commandsOf(
      "test",
      drafts.filter((draft) => !usesStore(project, draft)),
    ),
    services: Object.fromEntries(drafts.map(({ member, service }) => [member.node.id, service])),
    setup: loads.setupFor([main, ...others]),
    ...main.traffic,
    loads: others.length > 0 ? Object.fromEntries(others.map(({ name, traffic }) => [name, traffic])) : undefined,
    load: planSchema.shape.load.parse({}),
    limits: planSchema.shape.limits.parse({ totalSeconds: READINESS_SECONDS + scenarios.length * perScenario }),
    scenarios: scenarios.map((scenario) => (scenario.load === main.name ? { ...scenario, load: undefined } : scenario)),
  };
  return { plan, comments: [...guidance(project, plan, drafts), ...loads.comments, ...comments] };
}

function commandsOf(key: "install" | "test", drafts: ServiceDraft[]): WrittenPlan["tests"] {
  const commands = drafts.flatMap(({ member, [key]: run }) =>
    run ? [{ run, folder: member.node.folder || "." }] : [],
  );
  return uniqueBy(commands, (command) => JSON.stringify(command));
}

function draftParts(project: Project): Parts {
  const { model, root } = project;
  const { members, composeFiles } = chooseMembers(project);
  if (members.length === 0) {
    throw new Refusal("bad-input", `The scan found no service in ${root}, so there is nothing to plan for.`);
  }
  const isPrivate = project.hasPrivateNetwork === true && composeFiles.length === 0;
  const drafts = members.map((member) => {
    const { folder } = member.node;
    const recipe = folder === null ? {} : recipeFor(new Folder(join(root, folder)));
    const draft = isPrivate
      ? draftPrivateService(project, member, members, recipe)
      : draftService(model, member, members, recipe);
    return { ...draft, test: recipe.test };
  });
  return { drafts, composeFiles, isPrivate };
}

/** What its own install would bring is not missing. */
function lacks({ root }: Project, { member, needs = [], install }: ServiceDraft): Need[] {
  const folder = join(root, member.node.folder ?? "");
  const installer = install?.split(" ")[0];
  const wanted = installer
    ? [needs.find(({ program }) => program === installer) ?? { program: installer, how: `to run ${install}` }]
    : needs;
  return wanted.filter(({ program }) => !program.split("|").some((name) => isInstalled(name, folder, root)));
}

/** Its tests may need the store, which is not up yet, or find the developer's own and empty it. */
function usesStore({ model }: Project, { member }: ServiceDraft): boolean {
  const isStore = (id: string): boolean => model.nodes.some((node) => node.id === id && isStoreKind(node.kind));
  return model.edges.some(({ from, to }) => from === member.node.id && isStore(to));
}

function servicesCalledBy({ traffic: { steady, write, readBack = [] } }: DraftLoad): string[] {
  return [steady, write ?? steady, ...readBack].map(({ service }) => service);
}

function withDependencies(wanted: string[], drafts: ServiceDraft[]): ServiceDraft[] {
  const needed = new Set(wanted);
  for (const id of needed) {
    const draft = drafts.find(({ member }) => member.node.id === id);
    for (const dependency of [...(draft?.proxied ?? []), ...(draft?.service.after ?? [])]) needed.add(dependency);
    // A job that prepares a store is needed by whoever uses the store.
    for (const { member, service } of drafts)
      if (service.job && service.after?.includes(id)) needed.add(member.node.id);
  }
  return drafts.filter(({ member }) => needed.has(member.node.id));
}

function guidance(project: Project, plan: WrittenPlan, drafts: ServiceDraft[]): Comment[] {
  const { model } = project;
  const unrun = drafts.flatMap((draft) => (draft.test && usesStore(project, draft) ? `\`${draft.test}\`` : []));
  const leftOut = model.nodes
    .filter(({ id, kind }) => kind !== "external" && !(id in plan.services))
    .map(({ id }) => id);
  const tests =
    plan.tests.length > 0
      ? "These must pass first. They run before any service starts."
      : "Add { run, folder } for each command that must pass first.";
  const services = plan.network
    ? "Each keeps its real names and port, in a network that nothing can leave. {{data}} is an empty folder, and {{secret}} stands for every password. volumes is all that a replacement keeps."
    : plan.composeFiles
      ? "A compose service's port is the one in its container. reroute swaps a dependency's address in a variable for a proxy's. prepare runs once, before the first start."
      : "{{port}} is a free port, and {{data}} an empty folder. {{NAME.address}}, {{NAME.host}} and {{NAME.port}} lead to that service through a proxy.";
  return [
    {
      path: [],
      text: `A Chaos Gauntlet plan, drafted from the source. Nothing in it has been run. Replace each ${OPEN_MARK}, and check the rest.`,
    },
    { path: ["install"], text: "These run first, in the project's own folders and with this machine's network." },
    { path: ["tests"], text: tests },
    ...(unrun.length > 0
      ? [{ path: ["tests"], text: `Left out, since they may need a store: ${listOf(unrun)}.` }]
      : []),
    { path: ["loads"], text: "Other requests, for the scenarios whose target the ones above would not reach." },
    { path: ["services"], text: services },
    ...(leftOut.length > 0 ? [{ path: ["services"], text: `Left out: ${listOf(leftOut)}.` }] : []),
    ...drafts.flatMap(({ member, notes }) => notes.map((text) => ({ path: ["services", member.node.id], text }))),
    { path: ["steady"], text: "This must succeed before each fault, and again after it." },
    {
      path: ["limits", "answerSeconds"],
      text: "A request with no answer after this long has hung. Keep it above your own timeouts.",
    },
    {
      path: ["scenarios"],
      text: `sabotage is one of ${listOf(
        SABOTAGES.map(({ name }) => name),
        "or",
      )}.`,
    },
  ];
}
