import { AbsentParts } from "@/lib/model/absent-parts";
import { SHORTLIST_SIZE, type Lead } from "@/lib/model/brief";
import { formatCitation } from "@/lib/model/citation";
import { groupBy, unique, uniqueBy } from "@/lib/model/collections";
import type { Workload } from "@/lib/model/deployment";
import { isSameFault, type Fault, type Symptom } from "@/lib/model/fault";
import { isInDoubt, type Finding } from "@/lib/model/finding";
import { isStoreKind } from "@/lib/model/graph";
import type { SystemModel } from "@/lib/model/system-model";
import { hypothesisOf } from "./hypothesis";
import { observedPremisesOf } from "./observed";
import { optionalPartsOf } from "./optional-parts";
import { platformFailuresOf } from "./platform-failures";
import { describePath, type Premise } from "./premise";
import { protectionsOf } from "./protections";
import { keepsData } from "./running";
import { plainNameOf } from "./work-names";
import { MainWork } from "./main-work";
import { recoveriesOf } from "./recoveries";

const MOST_FINDINGS = 30;
const MOST_OF_A_KIND = 6;
const MOST_PROTECTIONS = 8;
const MOST_EVIDENCE = 6;
/** More than a shortlist holds, since several kinds of weakness often come down to one fault. */
const ENOUGH_KINDS = SHORTLIST_SIZE + 2;

export const DATA_SYMPTOMS = new Set<Symptom>(["lost-writes", "duplicates", "inconsistency"]);

export function leadsOf(model: SystemModel, workloads: readonly Workload[], findings: readonly Finding[]): Lead[] {
  const [absent, foreign] = [new AbsentParts(model), filesOfOtherDeployments(model)];
  const work = new MainWork(model);
  const optional = optionalPartsOf(model, work);
  const placed = (premise: Premise): Premise => {
    const { node, fault, onCriticalPath } = premise;
    const isAside = optional.has(fault.target) || work.isMarginalService(node);
    return isAside && !onCriticalPath ? { ...premise, isMarginal: true } : premise;
  };
  const premisesOf = (some: readonly Finding[]): Premise[] =>
    some.flatMap((one) => premiseOf(one, model, foreign, work)).map(placed);
  const weaknesses = premisesOf(findings.filter(({ undeployed }) => !undeployed)).sort(
    (left, right) =>
      Number(!left.onCriticalPath) - Number(!right.onCriticalPath) ||
      Number(!!left.isMarginal) - Number(!!right.isMarginal),
  );
  // Where the audit expects a fault to hurt, we do not also claim that a protection should hold.
  const isUndisputed = ({ node, fault }: Premise): boolean =>
    !absent.includes(node, fault.target) && !weaknesses.some((weakness) => isSameFault(weakness.fault, fault));
  const protections = protectionsOf(model, workloads, work)
    .filter(isUndisputed)
    .map(placed)
    .sort((left, right) => Number(!!left.isMarginal) - Number(!!right.isMarginal));
  const undeployed = premisesOf(findings.filter((finding) => finding.undeployed));
  const volatile = nodesThatLoseData(model, workloads, [...weaknesses, ...undeployed]);
  const varied = [...groupBy(weaknesses, ({ kind }) => kind).values()].flatMap((ofKind) =>
    ofKind.slice(0, MOST_OF_A_KIND),
  );
  const kept = weaknesses.filter((weakness) => varied.includes(weakness)).slice(0, MOST_FINDINGS);
  // Each fault that puts data at risk is remembered, since any experiment that makes it runs that risk.
  const risky = uniqueBy(
    [...kept, ...weaknesses].filter(({ symptom }) => DATA_SYMPTOMS.has(symptom)),
    ({ fault }) => JSON.stringify(fault),
  );
  const inForce = [
    ...unique([...kept, ...risky]),
    ...protections.slice(0, MOST_PROTECTIONS),
    ...platformFailuresOf(model, workloads, absent),
    ...observedPremisesOf(model),
  ];
  // A system with few weaknesses that matter is better served by these than by its trifles.
  const weighty = inForce.filter(({ isMarginal, severity }) => !isMarginal && severity !== "low");
  const addsToWeighty = ({ fault }: Premise): boolean => !weighty.some((lead) => isSameFault(lead.fault, fault));
  // A large one has many kinds of weakness, but often none of them on its main work.
  if (work.purpose.isLarge || unique(weighty.map(({ kind }) => kind)).length < ENOUGH_KINDS)
    inForce.push(...recoveriesOf(model, work, absent, optional).filter(addsToWeighty).slice(0, MOST_PROTECTIONS));
  // What is not deployed only fills places that would otherwise stay empty.
  const fillers = undeployed.slice(0, Math.max(0, SHORTLIST_SIZE - inForce.length));
  return [...inForce, ...fillers].map((premise) => ({
    ...premise,
    destructive:
      DATA_SYMPTOMS.has(premise.symptom) || (stopsTarget(premise.fault) && volatile.has(premise.fault.target)),
    eligibleFraction: eligibleFractionOf(premise.fault, model, workloads),
    trials: findings.find(({ id }) => id === premise.id)?.trials ?? [],
    dismissed: false,
  }));
}

/** Stopping one of these loses data whatever the experiment is about. A store with no lasting volume is assumed to. */
function nodesThatLoseData(
  { nodes, entryPoints }: SystemModel,
  workloads: readonly Workload[],
  weaknesses: readonly Premise[],
): Set<string> {
  const stores = new Set(nodes.filter(({ kind }) => isStoreKind(kind)).map(({ id }) => id));
  const unmounted = workloads.filter((workload) => stores.has(workload.node) && !keepsData(workload));
  const found = weaknesses.filter(({ symptom, fault }) => symptom === "lost-writes" && stopsTarget(fault));
  const dropping = entryPoints.filter(({ kind, job }) => kind === "consumer" && job?.onCrash === "dropped");
  return new Set([...[...unmounted, ...dropping].map(({ node }) => node), ...found.map(({ fault }) => fault.target)]);
}

export function stopsTarget({ kind }: Fault): boolean {
  return kind === "crash" || kind === "termination";
}

/** The audit cites every deployment that needs a fix, but a copy of a fact adds nothing to an experiment on this one. */
function filesOfOtherDeployments({ deployments, workloads }: SystemModel): Set<string> {
  const filesOf = (isSelected: boolean): string[] =>
    deployments
      .filter(({ selected }) => selected === isSelected)
      .flatMap(({ id, files }) => [
        ...files,
        ...workloads.flatMap(({ deployment, citation }) => (deployment === id ? citation.file : [])),
      ]);
  const own = new Set(filesOf(true));
  return new Set(filesOf(false).filter((file) => !own.has(file)));
}

function premiseOf(finding: Finding, model: SystemModel, foreign: ReadonlySet<string>, work: MainWork): Premise[] {
  if (!finding.experiment) return [];
  const { id, kind, severity, confidence, standing, node, title, mechanism, counterexample } = finding;
  const { fault } = finding.experiment;
  const bearing = finding.evidence.filter(({ file }, index) => index === 0 || !foreign.has(file));
  const evidence = unique(bearing.map(formatCitation)).slice(0, MOST_EVIDENCE);
  const names = model.nodes.map((known) => known.id);
  const entryPoint = model.entryPoints.find((candidate) => candidate.id === finding.entryPoint);
  // A fault on a call that no traced work makes may meet no traffic.
  const isUntraced = fault.caller !== null && work.entries.some((entry) => entry.node === node);
  const isSevere = severity === "critical" || severity === "high";
  const isOffThePath = entryPoint ? work.isMarginal(entryPoint, isSevere) : isUntraced && isAboutACall(finding, model);
  // No request fails when background work is cut off: it is just never done.
  const symptom = id.endsWith(":abandoned-work") ? "lost-writes" : finding.experiment.symptom;
  // A loss that the audit does not call severe is of a side effect, and such growth takes longer than any run.
  const isSlight = !isSevere && ["lost-writes", "saturation"].includes(symptom);
  // Nothing waits for the replies of a service that nothing calls, so delaying them would show nothing.
  const isUnfelt = symptom === "backlog" && fault.kind === "latency" && fault.caller === null;
  const isMarginal = isUnfelt || (!finding.onCriticalPath && (isOffThePath || isSlight || isInDoubt(finding)));
  return [
    {
      id,
      origin: "finding",
      kind,
      severity,
      confidence,
      standing,
      node,
      title,
      mechanism,
      outcome: hypothesisOf(fault, counterexample, names),
      ...(finding.onCriticalPath && { onCriticalPath: true }),
      ...(isMarginal && { isMarginal }),
      work: entryPoint ? plainNameOf(entryPoint) : null,
      codePath: describePath(entryPoint, counterexample.path) || `${node} as defined at ${evidence[0]}`,
      evidence,
      ...finding.experiment,
      symptom,
    },
  ];
}

function isAboutACall({ sites = [] }: Finding, { calls }: SystemModel): boolean {
  return sites.some((site) =>
    calls.some(({ file, line, effect }) => file === site.file && line === site.line && effect !== "connect"),
  );
}

function eligibleFractionOf(fault: Fault, model: SystemModel, workloads: readonly Workload[]): number | null {
  if (fault.caller === null) {
    if (fault.by === "zone-down") return null;
    if (!stopsTarget(fault) || fault.by) return 1;
    const replicas = workloads.find(({ node }) => node === fault.target)?.replicas?.count;
    return replicas ? Number((1 / replicas).toFixed(2)) : null;
  }
  const calls = new Set(
    model.calls.filter(({ from, to }) => from === fault.caller && to === fault.target).map(({ id }) => id),
  );
  const isAlwaysCalled = model.entryPoints.some(
    ({ kind, reaches }) =>
      kind !== "startup" && reaches.some(({ call, conditional }) => calls.has(call) && !conditional),
  );
  return isAlwaysCalled ? 1 : null;
}
