import type { Brief, Candidate } from "@/lib/model/brief";
import { Refusal } from "@/lib/model/errors";
import { isSameFault, type Symptom } from "@/lib/model/fault";
import type { Check, GauntletResult, PhaseMeasures, ScenarioResult, Timeline } from "@/lib/model/gauntlet-result";
import { counted, formatDuration } from "@/lib/model/prose";
import type { Chart, RunAnswer, Series } from "@/lib/model/run";
import { observed, unknown, type Run } from "./facts";
import { thinned } from "./watch-chart";

/** The gauntlet has no stop rules. These failures are ones that no steady state allows, so they stand in for them. */
const BREACHES = new Set<Symptom>(["lost-writes", "duplicates", "inconsistency", "restarts", "latency"]);

/** Of several scenarios that make the sealed fault, the worst counts. */
const WORST_FIRST: ScenarioResult["verdict"][] = ["failed", "inconclusive", "passed"];

export function runOfGauntlet(result: GauntletResult, brief: Brief, candidate: Candidate): Run {
  const scenario = scenarioFor(result, candidate);
  const { measures, landing, evidence, recoveryMs, timeline } = scenario;
  const { before, during, after } = measures;
  const failed = evidence.filter(({ held }) => held === false);
  const breach = failed.find(({ symptom }) => BREACHES.has(symptom));
  const isInDoubt = scenario.verdict === "inconclusive";
  const commits = (brief.analysis?.sources ?? []).flatMap(({ commit }) => commit ?? []);
  const isOtherCommit = result.commit !== null && commits.length > 0 && !commits.includes(result.commit);
  return {
    kind: "gauntlet",
    startedAt: new Date(result.startedAt),
    answers: {
      steadyBefore:
        before.requests === 0
          ? unknown("No request was sent before the fault.")
          : observed(before.succeeded === before.requests, `${succeededInWords(before)} before the fault.`),
      landed: observed(landing.landed, landing.detail),
      stayedSteady: isInDoubt ? unknown(scenario.summary) : stayedSteady(scenario, failed),
      stopRuleMet: observed(
        breach !== undefined,
        breach?.detail ?? "No write was harmed, and nothing hung or crashed.",
      ),
      completed: isInDoubt ? unknown(scenario.summary) : observed(true, "The scenario ran to its end."),
      recovered:
        recoveryMs !== null
          ? observed(true, `It was steady again ${formatDuration(recoveryMs)} after the fault.`)
          : isInDoubt || after.requests === 0
            ? unknown("Its recovery was not measured.")
            : observed(false, `${succeededInWords(after)} after the fault.`),
    },
    events: eventsIn(during),
    chart: chartOf(timeline),
    caveats: [
      `The scenario “${scenario.name}” ran on one machine, with the gauntlet's own load and checks in place of the brief's signals and stop rules.`,
      ...(scenario.sabotage === "hang" ? ["It withheld each reply for good, which is harsher than a delay."] : []),
      ...(kindsIn(during).length > 1
        ? ["The chart pools all of the load's requests, even any that the fault spares."]
        : []),
      ...(isOtherCommit ? [`It ran commit ${result.commit?.slice(0, 8)}, which is not the one that was studied.`] : []),
    ],
  };
}

function scenarioFor({ scenarios, notReady }: GauntletResult, { fault, leadId }: Candidate): ScenarioResult {
  const [scenario] = scenarios
    .filter((each) => (leadId !== null && each.findingId === leadId) || (fault && isSameFault(each.fault, fault)))
    .toSorted((left, right) => WORST_FIRST.indexOf(left.verdict) - WORST_FIRST.indexOf(right.verdict));
  if (scenario) return scenario;
  const others = scenarios.map(({ name, fault: { kind, target } }) => `${name} makes ${kind} on ${target}`);
  throw new Refusal(
    "bad-input",
    "No scenario of this gauntlet run makes the sealed fault. `premortem gauntlet init --brief-id` drafts one that does.",
    [...notReady.map(({ reason }) => reason), ...others],
  );
}

function kindsIn({ byRequest = [] }: PhaseMeasures): NonNullable<PhaseMeasures["byRequest"]> {
  return byRequest;
}

/** A health check is sent as often as the write, and may never meet the fault, so only one kind is counted. */
function eventsIn(during: PhaseMeasures): Run["events"] {
  const counts = kindsIn(during).map(({ requests }) => requests);
  if (counts.length > 1) {
    const detail = "At least that many of each of the load's requests were sent during the fault.";
    return { count: Math.min(...counts), class: "inferred", detail };
  }
  const detail = "That many were sent during the fault, so it is the most that can have met it.";
  return { count: during.requests, class: "inferred", detail };
}

function succeededInWords(phase: PhaseMeasures): string {
  const kinds = kindsIn(phase);
  const each = kinds.map(({ request, succeeded, requests }) => `${request}: ${succeeded} of ${requests}`).join("; ");
  const isUneven = kinds.length > 1 && phase.succeeded < phase.requests;
  return `${phase.succeeded} of ${counted(phase.requests, "request")} succeeded${isUneven ? ` (${each})` : ""}`;
}

/** A scenario can pass although requests failed, as when its plan asks only that they fail fast. That is no hold. */
function stayedSteady({ measures: { during } }: ScenarioResult, [failed]: readonly Check[]): RunAnswer {
  if (failed) return observed(false, failed.detail);
  return observed(during.succeeded === during.requests, `${succeededInWords(during)} during the fault.`);
}

function chartOf({ faultWindow, buckets, bucketMs }: Timeline): Chart | null {
  if (!faultWindow || buckets.length === 0) return null;
  const seriesOf = (
    label: string,
    unit: string,
    valueOf: (bucket: Timeline["buckets"][number]) => number | null,
  ): Series => {
    // Each is drawn at its end, so that the one in which the fault began does not count as before it.
    const points = buckets.map((bucket): Series["points"][number] => [
      (bucket.startMs + bucketMs - faultWindow.startMs) / 1000,
      valueOf(bucket),
    ]);
    // A bucket in which no request began is no gap in what was seen.
    return { label, unit, levels: [], points: thinned(points.filter(([, value]) => value !== null)) };
  };
  const series = [
    seriesOf("The share of requests that succeeded", "%", ({ succeeded, failed }) =>
      succeeded + failed === 0 ? null : (100 * succeeded) / (succeeded + failed),
    ),
    seriesOf("The slowest request", "ms", ({ slowestMs }) => slowestMs),
  ];
  return { faultSeconds: (faultWindow.endMs - faultWindow.startMs) / 1000, series };
}
