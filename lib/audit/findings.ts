import type { Call } from "@/lib/model/call";
import type { Confidence, Finding } from "@/lib/model/finding";
import { doubtAbout, restsOnAbsence } from "./doubt";
import type { Rule, Weakness, Wording } from "./rule";
import { RULES } from "./rules";
import { distinctEvidence, distinctSites, unknown } from "./system/evidence";
import { isMainStore } from "./system/state";
import type { System } from "./system/system";
import { stakesEvidence } from "./system/use-evidence";

/** A finding, with what the pack needs to place it. */
export interface Sighting {
  finding: Finding;
  rule: Rule;
  weakness: Weakness;
  /** Of all doubts, this one most often proves a finding wrong. */
  restsOnAbsence: boolean;
}

/** Ids go into command lines and file names, so they hold no spaces or shell syntax. */
export function idFrom(...parts: (string | null | undefined)[]): string {
  const kept = parts.flatMap((part) => part?.replace(/[^\p{L}\p{N}._/+@-]+/gu, "-").replace(/^-|-$/g, "") || []);
  return kept.join(":");
}

/** The node and everything that calls it, directly or not. */
function blastRadiusOf(system: System, node: string): string[] {
  const affected = new Set([node]);
  for (const member of affected) system.callersOf(member).forEach((caller) => affected.add(caller));
  return [...affected];
}

function toFinding(system: System, rule: Rule, weakness: Weakness, wording: Wording): Finding {
  const { node, dependency, subject, severity, confidence } = weakness;
  const { title, mechanism, counterexample, consequence } = wording;
  const { pattern, tradeoff, residualRisk } = wording.remedy ?? rule.remedy;
  return {
    id: idFrom(rule.kind, node, subject ?? dependency),
    kind: rule.kind,
    rule: rule.summary,
    severity,
    confidence,
    standing: "suspected",
    node,
    dependency,
    entryPoint: weakness.entries[0]?.id ?? null,
    title,
    mechanism,
    property: { kind: rule.property, statement: wording.property },
    evidence: distinctEvidence([...wording.evidence, ...stakesEvidence(weakness.judged)]),
    sites: distinctSites(weakness.sites),
    counterexample,
    consequence,
    blastRadius: blastRadiusOf(system, node),
    pattern,
    hardening: wording.hardening,
    tradeoff,
    proof: wording.proof,
    residualRisk,
    experiment: weakness.experiment,
  };
}

function whyUndeployed(system: System, { node, dependency, experiment, entries, sites }: Weakness): string | null {
  if (entries.length > 0 && entries.every((entry) => system.isSwitchedOff(entry)))
    return "The selected deployment's settings do not start this consumer.";
  const calls = sites.filter((site): site is Call => "effect" in site);
  if (calls.length > 0 && calls.every(({ dormant }) => dormant))
    return "The selected deployment's settings do not switch this call on.";
  if (system.absent.isDormant(node, dependency) && isMainStore(system, node, dependency))
    return system.absent.reasonFor(node);
  return system.absent.reasonFor(node, dependency) ?? system.absent.reasonFor(node, experiment?.fault.target);
}

/** A weakness of a whole node meets all the work that passes through it. */
function isOnCriticalPath(system: System, { node, entries }: Weakness): boolean {
  if (!system.model.critical) return false;
  const work = entries.filter((entry) => system.isWork(entry));
  const meeting = work.length > 0 ? work : system.workThrough(node);
  return system.purpose.isMarked(node) || meeting.some((entry) => system.weights.isCritical(entry));
}

function withDoubt(finding: Finding, doubt: string, confidence: Confidence): Finding {
  return { ...finding, confidence, doubt, mechanism: `${finding.mechanism} ${doubt}` };
}

/** What the lines show is so, but it is not known that the system runs them, or runs them in this work. */
function qualified(system: System, weakness: Weakness, wording: Wording, finding: Finding): Finding {
  const [place] = finding.evidence;
  const absence = whyUndeployed(system, weakness);
  if (absence !== null) {
    const evidence = distinctEvidence([...finding.evidence, ...unknown(place, absence)]);
    return { ...withDoubt(finding, absence, "low"), evidence, undeployed: true };
  }
  const lowered = finding.confidence === "high" ? "medium" : finding.confidence;
  if (finding.evidence.some((item) => item.class === "unknown"))
    return withDoubt(finding, "No route, consumer or job was traced to this code, so it may never run.", lowered);
  const doubt = doubtAbout(system, weakness, wording);
  return doubt === undefined ? finding : withDoubt(finding, doubt, lowered);
}

export function sight(system: System, rule: Rule, weakness: Weakness, wording: Wording): Sighting {
  const finding = qualified(system, weakness, wording, toFinding(system, rule, weakness, wording));
  return {
    finding: isOnCriticalPath(system, weakness) ? { ...finding, onCriticalPath: true } : finding,
    rule,
    weakness,
    restsOnAbsence: restsOnAbsence(system, weakness, wording),
  };
}

/** Every place where a rule fires, before repeats are merged. */
export function runRules(system: System): Sighting[] {
  return RULES.flatMap((rule) =>
    rule.checks
      .flatMap((check) => check.run(system))
      .map(({ weakness, word }) => sight(system, rule, weakness, word())),
  );
}
