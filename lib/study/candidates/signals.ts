import {
  howToAdd,
  measureOfSignal,
  type Analysis,
  type BriefSignal,
  type MechanismProbe,
  type Use,
} from "@/lib/model/brief";
import { unique, uniqueBy } from "@/lib/model/collections";
import type { Symptom } from "@/lib/model/fault";
import type { Measure } from "@/lib/model/operations";
import { standardMetricNamed, successRateNameOf } from "@/lib/model/standard-metrics";
import { limitAbove, successBelow } from "@/lib/model/traffic";
import { DATA_SYMPTOMS } from "../analysis/leads";
import { callersOf, fateOf, silencesTarget } from "./impact";
import { ownSteadyState } from "./own-levels";
import type { Situation } from "./prediction";
import { bearsOnFault, relevantSignals, signalsOfWork } from "./relevant-signals";
import { amountOf } from "./work-amounts";

/** What to watch during an experiment, from the signals that were found where there are any. */
export interface Watch {
  steadyState: string;
  abortWhen: string;
  probe: MechanismProbe;
  signals: string[];
  gaps: string[];
}

interface Need {
  fits(signal: BriefSignal): boolean;
  /** The signal to add when none fits, and what it should count. */
  suffix: string;
  measure?: Measure;
  describe(node: string): string;
}

interface Choice {
  signal: BriefSignal;
  /** What to add, when the signal was not found. */
  gap: string | null;
}

const measuring =
  (measure: Measure) =>
  (signal: BriefSignal): boolean =>
    signal.measure === measure;
const named =
  (pattern: RegExp) =>
  (signal: BriefSignal): boolean =>
    pattern.test(signal.name);

const EVIDENCE_OF: Record<Symptom, Need> = {
  latency: {
    fits: measuring("latency"),
    suffix: "latency_seconds",
    measure: "latency",
    describe: (node) => `how long ${node} takes to answer`,
  },
  errors: { fits: measuring("errors"), suffix: "errors", describe: (node) => `the work that fails in ${node}` },
  "lost-writes": {
    fits: named(/lost|missing/i),
    suffix: "lost_writes",
    describe: (node) => `writes from ${node} that were taken as done and cannot be read back`,
  },
  duplicates: {
    fits: named(/duplicate|redeliver/i),
    suffix: "duplicate_effects",
    describe: (node) => `work from ${node} that took effect more than once`,
  },
  inconsistency: {
    fits: named(/inconsisten|mismatch|orphan/i),
    suffix: "half_finished",
    describe: (node) => `work that ${node} left half done`,
  },
  backlog: {
    fits: measuring("backlog"),
    suffix: "backlog",
    measure: "backlog",
    describe: (node) => `the work that is waiting for ${node}`,
  },
  "retry-storm": {
    fits: named(/retr(y|ies)|attempt/i),
    suffix: "retries",
    describe: (node) => `the calls that ${node} repeats`,
  },
  restarts: { fits: named(/restart/i), suffix: "restarts", describe: (node) => `restarts of ${node}` },
  saturation: {
    fits: measuring("saturation"),
    suffix: "memory_percent",
    describe: (node) => `how much of its memory ${node} uses`,
  },
};

const OF_SUCCESS: Need = {
  fits: (signal) => signal.measure === "success-rate" || signal.measure === "errors",
  suffix: "success_rate",
  measure: "success-rate",
  describe: (node) => `the share of ${node}'s work that succeeds`,
};

export function watchFor(situation: Situation): Watch {
  const { lead, analysis } = situation;
  const { fault, symptom } = lead;
  const isSilenced = (node: string | null): boolean => node === fault.target && silencesTarget(fault);
  const feeling = whereItIsFelt(situation, isSilenced);
  const ofWork = signalsOfWork(feeling, situation);
  const [foremost] = situation.impact.hits;
  const front = foremost?.flow.isFront && isSilenced(foremost.flow.node) ? fault.target : (feeling[0] ?? fault.target);

  const wanted = steadyNeedOf(situation);
  const near = relevantSignals(lead, analysis).filter(({ node }) => !isSilenced(node) || symptom === "restarts");
  const worker = workerOf(situation, wanted);
  // Lost, repeated and waiting work is counted for a part as a whole. Failed and slow work is counted where it is hit.
  const isOfPart = DATA_SYMPTOMS.has(symptom) || wanted === EVIDENCE_OF.backlog;
  const steady = isOfPart
    ? choose(wanted, [...ofWork, ...near], worker)
    : choose(wanted, ofWork, front, narrowedWorkOf(front, situation));
  const isPlain = symptom === "errors" || symptom === "latency";
  const telling = near.filter((signal) => !isPlain || bearsOnFault(signal, situation));
  const evidence =
    isPlain && isSilenced(lead.node)
      ? choose(EVIDENCE_OF[symptom], ofWork, front)
      : choose(EVIDENCE_OF[symptom], telling, isOfPart ? worker : lead.node);
  const probe = evidence.gap !== null && showsAlso(steady.signal, evidence.signal, symptom) ? steady : evidence;
  const own = DATA_SYMPTOMS.has(symptom) ? null : ownSteadyState(steady.signal, analysis);
  const level = own?.level ?? (DATA_SYMPTOMS.has(symptom) ? "== 0" : levelsOf(steady.signal, analysis).steady);
  const missing = uniqueBy(own ? [probe] : [steady, probe], ({ signal }) => signal.name).filter(
    ({ gap }) => gap !== null,
  );
  return {
    steadyState: `${own?.signal ?? steady.signal.name} ${level}`,
    abortWhen: `${steady.signal.name} ${levelsOf(steady.signal, analysis).abort}`,
    probe: {
      signal: probe.signal.name,
      direction: probe.signal.measure === "success-rate" ? "down" : "up",
      condition: levelsOf(probe.signal, analysis).moved,
      resource: probe.signal.node ?? lead.node,
      query: "",
    },
    signals: unique([own?.signal ?? steady.signal.name, probe.signal.name].map((name) => `metrics:${name}`)),
    gaps: missing.map(({ signal: { name, node, class: evidence }, gap }) => {
      if (isSilenced(node) && DATA_SYMPTOMS.has(symptom))
        return `${gap} Count them from outside ${fault.target}, by comparing what was sent and confirmed with what is stored.`;
      if (isSilenced(node)) return `${gap} Measure it from outside ${fault.target}.`;
      const missingSignal = { signal: name, service: node, measure: measureOfSignal(name) };
      return `${gap} ${evidence === "unknown" ? howToAdd(missingSignal, analysis) : ""}`.trim();
    }),
  };
}

/** Whether the steady state's signal would show the symptom, so that a second need not be added for it. */
function showsAlso(steady: BriefSignal, missing: BriefSignal, symptom: Symptom): boolean {
  if (symptom === "errors") return steady.measure === "success-rate" && steady.class !== "unknown";
  return symptom === "latency" && steady.measure === "latency" && steady.node === missing.node;
}

/** The measure that this fault could break. A stall raises no error, and a lost write may be reported as a success. */
function steadyNeedOf({ lead: { symptom, fault }, impact: { hits } }: Situation): Need {
  if (DATA_SYMPTOMS.has(symptom) || symptom === "backlog") return EVIDENCE_OF[symptom];
  if (fault.kind !== "latency" && fault.kind !== "overload") return OF_SUCCESS;
  const isBackground = hits.length > 0 && hits.every(({ flow }) => flow.kind === "background");
  return isBackground ? EVIDENCE_OF.backlog : EVIDENCE_OF.latency;
}

/** The services whose work the fault would hurt, from the front inwards. If all should cope, those that must. */
function whereItIsFelt({ lead: { fault }, impact }: Situation, isSilenced: (node: string) => boolean): string[] {
  const { untraced, atStartOnly } = impact;
  const hits = impact.hits.filter(({ flow }) => !isSilenced(flow.node));
  const hurt = hits.filter((hit) => fateOf(hit, fault) !== "copes");
  const nodes = (hurt.length > 0 ? hurt : hits).map(({ flow }) => flow.node);
  return unique([...nodes, ...untraced, ...atStartOnly]);
}

/** The service whose work would be lost, repeated or left waiting. For a store, that is one that writes to it. */
function workerOf({ lead: { node, fault, symptom }, impact: { hits }, analysis }: Situation, wanted: Need): string {
  if (fault.caller !== null) return node;
  const isService = analysis.nodes.some(({ id, kind }) => id === node && kind === "service");
  if (symptom === "lost-writes" && !isService) {
    const writesToIt = ({ to, writes }: Use): boolean => to === node && writes;
    const writer = hits.flatMap(({ flow }) => flow.uses).find(writesToIt)?.from;
    return writer ?? callersOf(node, analysis)[0] ?? node;
  }
  const waiting = wanted === EVIDENCE_OF.backlog ? hits.find(({ flow }) => flow.kind === "background") : undefined;
  return waiting?.flow.node ?? node;
}

/** When a fault hits little of a service's work, a figure for the whole service would hide it. */
function narrowedWorkOf(node: string, { impact: { hits }, analysis: { flows } }: Situation): string | undefined {
  const hit = hits.map(({ flow }) => flow).filter((flow) => flow.node === node);
  const running = flows.filter(({ kind }) => kind !== "startup");
  return amountOf(hit) * 2 <= amountOf(running, node) ? hit[0]?.names[0] : undefined;
}

function choose(need: Need, signals: readonly BriefSignal[], node: string, work?: string): Choice {
  const found = signals.find(need.fits);
  if (found) return { signal: found, gap: null };
  const [derived] = need === OF_SUCCESS ? signals.flatMap(successRateOf) : [];
  if (derived) return derived;
  const name = proposedSignalName([node, work ?? []].flat().join(" "), need.suffix);
  const measure = need.measure ?? "other";
  const scope = work ? `, counting only the affected work, such as “${work}”` : "";
  return {
    signal: { name, node, measure, instrument: null, unit: null, class: "unknown", citation: null },
    gap: `Add ${name}: no signal was found for ${need.describe(node)}${scope}.`,
  };
}

/** A standard metric that tells failed requests apart gives a success rate with no change to the code. */
function successRateOf(signal: BriefSignal): Choice[] {
  const standard = standardMetricNamed(signal.name);
  if (!standard?.failures) return [];
  const name = successRateNameOf(standard);
  const gap = `Record ${name} from ${signal.name}, which needs no new code: it is the share of requests${signal.node ? ` to ${signal.node}` : ""} that do not match ${standard.failures}.`;
  return [{ signal: { ...signal, name, measure: "success-rate", unit: null }, gap }];
}

/** A name that the hand-off accepts: letters, digits and underscores. */
export function proposedSignalName(node: string, suffix: string): string {
  const stem = node
    .normalize("NFKD")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .replace(/^[\d_]+|_+$/g, "");
  return `${stem || "service"}_${suffix}`;
}

/** Where traces show how the signal's node normally does, the levels follow from that. */
function levelsOf(signal: BriefSignal, { nodes }: Analysis): { steady: string; moved: string; abort: string } {
  const { name, measure, unit, instrument } = signal;
  const { traffic } = nodes.find(({ id }) => id === signal.node) ?? {};
  if (measure === "success-rate") {
    const least = successBelow(traffic) ?? 99;
    const written = (percent: number): string => (/ratio(?!n)/i.test(name) ? `${percent / 100}` : `${percent}%`);
    return { steady: `>= ${written(least)}`, moved: `< ${written(least)}`, abort: `< ${written(least - 9)}` };
  }
  if (measure === "latency") {
    const inMilliseconds = /^(?:ms|milli)/i.test(unit ?? "") || /(?:[_.]ms|Ms|[mM]illis(?:econds)?)$/.test(name);
    const [size, suffix] = inMilliseconds ? [1, "ms"] : [1000, "s"];
    const most = limitAbove(traffic) ?? 1000;
    // The fault is meant to break the steady state, so a quick service does not get a stop rule that trips at once.
    const abort = Math.max(10_000, 2 * most);
    return {
      steady: `< ${most / size}${suffix}`,
      moved: `>= ${(2 * most) / size}`,
      abort: `> ${abort / size}${suffix}`,
    };
  }
  if (measure === "backlog") return { steady: "< 100", moved: ">= 100", abort: "> 1000" };
  if (name.endsWith("percent")) return { steady: "< 80%", moved: ">= 80", abort: "> 95%" };
  // A counter only ever rises, so its levels are rates.
  const per = instrument === "gauge" ? "" : "/min";
  return { steady: `< 1${per}`, moved: ">= 1", abort: `> 100${per}` };
}
