import type { Dismissal } from "@/lib/model/audit-input";
import { PACK_VERSION, type AuditPack, type Slice } from "@/lib/model/audit-pack";
import { idsOf, type Finding } from "@/lib/model/finding";
import type { SystemModel } from "@/lib/model/system-model";
import { applyGauntletResults } from "@/lib/model/trials";
import { withCriticalMarks } from "./critical";
import { runRules, type Sighting } from "./findings";
import { noteOnBorrowed, withFirstPageOfAll, withWorstOfAll } from "./first-findings";
import { causeOf, mergeByCause, mergeByPlace } from "./merging";
import { failureBoundariesOf } from "./pack/boundaries";
import { checkPack } from "./pack/checks";
import { focusOn } from "./pack/focus";
import { handoffFor } from "./pack/handoffs";
import { hardeningSequence } from "./pack/hardening";
import { headline } from "./pack/headline";
import { identitiesOf } from "./pack/identities";
import { propertiesOf } from "./pack/properties";
import { scopeOf } from "./pack/scope";
import { statesOf } from "./pack/states";
import { staleInputs, type AuditInputs } from "./pack/stale-inputs";
import { unknownsOf } from "./pack/unknowns";
import { verdictOf } from "./pack/verdict";
import { currentIds } from "./renamed";
import { choose } from "./selection";
import { doubtsAbout } from "./slice-doubts";
import { boundariesOf, indexWithin, type Boundary } from "./slices";
import { surprisesIn } from "./surprises";
import { System } from "./system/system";

export { declareCritical, withCriticalMarks } from "./critical";

/** More than this, and a team reads none of them. */
const MOST_FINDINGS_IN_A_SLICE = 15;

/** A finding after gauntlet results and dismissals. */
interface Judged extends Sighting {
  dismissal: Dismissal | undefined;
}

export interface AuditOptions extends AuditInputs {
  /** A slice's id. Without it, the most consequential slice is audited. */
  boundary?: string;
  all?: boolean;
  /** Lists a slice's lesser findings too. */
  uncapped?: boolean;
  /** Lists what a gate judges and a baseline holds: all of a slice's findings, and at most one from outside it. */
  forGate?: boolean;
}

/** The findings of every slice, worst first. Each place has its own, where a pack merges those of one cause. */
export function findWeaknesses(model: SystemModel): Finding[] {
  const system = new System(model);
  return mergeByPlace(system, runRules(system)).map(({ finding }) => finding);
}

function slicesOf(
  system: System,
  boundaries: readonly Boundary[],
  sightings: readonly Sighting[],
  dismissals: readonly Dismissal[],
): Slice[] {
  const isDismissed = ({ finding }: Sighting): boolean => dismissals.some((one) => one.finding === finding.id);
  const dismissedCauses = new Set(sightings.filter(isDismissed).map(causeOf));
  const causes = sightings
    .map((sighting) => ({ ...sighting.weakness, cause: causeOf(sighting) }))
    .filter(({ cause }) => !dismissedCauses.has(cause));
  const within = indexWithin(system, causes, (weakness) => weakness);
  return boundaries.map((boundary) => {
    const { id, kind, node, name, reasons, isCritical } = boundary;
    return {
      id,
      kind,
      node,
      name,
      reasons,
      isCritical,
      findingCount: new Set(within(boundary).map(({ cause }) => cause)).size,
    };
  });
}

export function audit(model: SystemModel, options: AuditOptions = {}): AuditPack {
  const { declarations = {}, gauntletResults = [] } = options;
  const system = new System(withCriticalMarks(model, declarations));
  const boundaries = boundariesOf(system);
  const { boundary, selection } = choose(boundaries, options);
  const predicted = runRules(system);
  const everywhere = [...predicted, ...surprisesIn(system, gauntletResults, predicted)];
  const focus = focusOn(system, boundary, everywhere);
  const current = currentIds(model.nodes);
  const dismissals = (options.dismissals ?? []).map((dismissal) =>
    everywhere.some(({ finding }) => finding.id === current(dismissal.finding))
      ? { ...dismissal, finding: current(dismissal.finding) }
      : dismissal,
  );

  const judge = (sighting: Sighting): Judged => {
    const [finding = sighting.finding] = applyGauntletResults([sighting.finding], gauntletResults, model.sources);
    return {
      ...sighting,
      finding,
      dismissal: dismissals.find((dismissal) => idsOf(finding).includes(dismissal.finding)),
    };
  };
  const merged = mergeByCause(system, focus.sightings).map(judge);
  const inFocus = new Set(focus.sightings.map(({ finding }) => finding.id));
  const whole = boundary ? mergeByCause(system, everywhere).map(judge) : merged;
  const inSlice = merged.filter(({ dismissal }) => !dismissal);
  const rivals = { inSlice, anywhere: whole.filter(({ dismissal }) => !dismissal) };
  const standing =
    selection.mode !== "default" ? inSlice : options.forGate ? withWorstOfAll(rivals) : withFirstPageOfAll(rivals);
  const shown =
    boundary && !options.uncapped && !options.forGate ? standing.slice(0, MOST_FINDINGS_IN_A_SLICE) : standing;
  const findings = shown.map(({ finding }) => finding);
  const toldOf = new Set([...inFocus, ...findings.flatMap(idsOf)]);
  const elsewhere = whole.filter(({ finding }) => !idsOf(finding).some((id) => toldOf.has(id)));

  const scopes = (boundary ? [boundary] : boundaries).map((audited) => scopeOf(system, audited, declarations));
  const properties = propertiesOf(focus, findings);
  // The default audit picks its slice and its first page from the whole system, so it answers for all of it.
  const isChosen = selection.mode === "chosen";
  const judged = boundary && !isChosen ? focusOn(system, null, everywhere) : focus;
  const unknowns = [
    ...unknownsOf(judged, scopes),
    ...staleInputs(model, boundaries, everywhere, { ...options, dismissals }),
  ];
  const checks = checkPack({ scopes, findings, properties, unknowns });
  const doubts = boundary && selection.mode === "default" ? doubtsAbout(system, boundary) : [];
  const hardening = hardeningSequence(shown);
  return {
    packVersion: PACK_VERSION,
    system: model.name,
    sources: model.sources,
    ...verdictOf(judged, checks, isChosen),
    ...headline(findings, hardening),
    selection: { ...selection, reason: [selection.reason, ...doubts, ...noteOnBorrowed(findings)].join(" ") },
    slices: slicesOf(system, boundaries, everywhere, dismissals),
    scopes,
    model: { states: statesOf(focus), identities: identitiesOf(focus), boundaries: failureBoundariesOf(focus) },
    properties,
    findings,
    omitted: { inSlice: standing.length - shown.length, elsewhere: elsewhere.length },
    dismissed: merged.flatMap(({ finding, dismissal }) =>
      dismissal ? { finding, reason: dismissal.reason, by: dismissal.by ?? null } : [],
    ),
    hardening,
    handoffs: shown.map(handoffFor),
    unknowns,
    checks,
  };
}
