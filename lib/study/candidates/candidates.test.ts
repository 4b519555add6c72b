import { describe, expect, it } from "vitest";
import { shortlistOf } from "@/lib/model/brief";
import { correctLimits, generateCandidates, parseCandidateFile, recommend, saveCandidates, setPreference } from "..";
import {
  analyzed,
  answer,
  answerAll,
  answered,
  candidateFor,
  draft,
  HANG,
  refusalOf,
  tick,
  withCandidates,
} from "../testing/orders";
import { problemsWith } from "./check";
import { fitsOf } from "./fit";

const hang = candidateFor(withCandidates, HANG);
const written = {
  title: "Payments stall checkout",
  hypothesis: "Checkout slows within a minute",
  codePath: "chargeOrder",
  dependencyEdge: "orders-api -> payments-api",
  failureMechanism: "The call has no timeout",
  mechanismEvidence: hang.mechanismEvidence,
  evidence: [hang.mechanismEvidence],
  mechanismProbe: { signal: "stalledCharges", direction: "up", resource: "orders-api" },
  steadyStatePredicate: "checkout_duration_seconds < 1s",
  exposure: { eventRatePerSecond: 2 },
  collateralRisks: ["Refunds"],
  abortCriteria: "Errors over 5%",
  actionRequirements: { resourceType: "Microsoft.Compute/virtualMachines", effect: "delay replies" },
};
const save = (input, file = analyzed) => saveCandidates(file, input, tick());
const targetsOnOffer = (file) => shortlistOf(file.brief).map(({ fault }) => fault.target);

describe("generated candidates", () => {
  it("need the analysis first", () => {
    expect(refusalOf(() => generateCandidates(draft, tick())).code).toBe("incomplete");
  });

  it("meet every rule that a written one must", () => {
    expect(
      withCandidates.brief.candidates.flatMap((candidate) => problemsWith(candidate, analyzed.brief.analysis)),
    ).toEqual([]);
  });

  it("name the call, use the signals that were found, and mark what is proposed", () => {
    expect(hang.failureMechanism).toContain(`payments-api at ${hang.mechanismEvidence}`);
    expect(hang).toMatchObject({ steadyStatePredicate: "checkout_duration_seconds <= 1s", telemetryGaps: [] });
    expect(hang.proposed).toEqual(expect.arrayContaining(["steadyStatePredicate", "eventRatePerSecond"]));
  });

  it("include a protection that has not been proven", () => {
    expect(candidateFor(withCandidates, "unproven-timeout:orders-api:order-store").hypothesis).toMatch(
      /fail after 2 seconds/,
    );
  });

  it("count killing a node that loses data as destructive, whatever the experiment is about", () => {
    expect(candidateFor(withCandidates, "single-replica:order-store").destructive).toBe(true);
    expect(hang.destructive).toBe(false);
  });

  it("are provisional, with L15", () => {
    expect(new Set(withCandidates.brief.candidates.map(({ availability }) => availability.state))).toEqual(
      new Set(["provisional"]),
    );
    expect(withCandidates.brief.limitations.join()).toMatch(
      /L15: candidates are provisional - .*availability is unconfirmed/,
    );
  });

  it("are not written again by generating twice", () => {
    expect(generateCandidates(withCandidates, tick())).toBe(withCandidates);
  });
});

describe("a written candidate", () => {
  it("gets an id, low confidence, its signals and a gap for the one not found", () => {
    const [candidate] = save(written).brief.candidates;
    expect(candidate).toMatchObject({
      id: "C1",
      confidence: "low",
      signals: ["metrics:checkout_duration_seconds", "metrics:stalledCharges"],
    });
    expect(candidate.telemetryGaps).toEqual(["Add stalledCharges: the analysis found no such signal."]);
  });

  it("is refused with every missing field named", () => {
    const { code, details } = refusalOf(() => save({ title: "Only a title" }));
    expect(code).toBe("incomplete");
    const eight =
      "dependencyEdge failureMechanism mechanismEvidence mechanismProbe steadyStatePredicate exposure collateralRisks abortCriteria";
    for (const field of [...eight.split(" "), "hypothesis", "codePath"])
      expect(details.join()).toContain(`C1: ${field}`);
  });

  it.each([
    [{ mechanismEvidence: "src/invented.ts:9" }, /"src\/invented.ts:9" is not in the analysis/],
    [{ evidence: ["orders-api/src/payments.js:9999"] }, /not in the analysis/],
    [{ evidence: ["everyone knows it"] }, /not in the analysis/],
    [{ steadyStatePredicate: "checkout-rate >= 99" }, /no hyphens/],
    [{ steadyStatePredicate: "it stays healthy" }, /must be a signal, a comparison and a number/],
    [{ mechanismProbe: { signal: "x", direction: "sideways", resource: "vm" } }, /direction must be up, down/],
    [{ mechanismProbe: { signal: "x", direction: "up" } }, /resource must name/],
    [{ signals: ["prometheus:x"] }, /must be metrics:<name>/],
    [{ exposure: { eligibleFraction: 33 } }, /from 0 to 1/],
    [{ confidence: "certain" }, /confidence/],
  ])("is refused for %j", (change, problem) => {
    expect(refusalOf(() => save({ ...written, ...change })).details.join()).toMatch(problem);
  });

  it("may say that its exposure is unknown, and it stays so", () => {
    const [{ exposure }] = save({ ...written, exposure: { eventRatePerSecond: null } }).brief.candidates;
    expect(exposure).toMatchObject({ eventRatePerSecond: null, eligibleFraction: null, vulnerableWindowSeconds: null });
  });

  it("may come in a file with comments, trailing commas and capitals, and a broken one is refused by line", () => {
    const text = `// Ours\n${JSON.stringify([written], null, 2).replace('"up"', '"Up"').replace(/\n]$/, ",\n]")}`;
    expect(save(parseCandidateFile(Buffer.from(text))).brief.candidates).toEqual(save(written).brief.candidates);
    expect(refusalOf(() => parseCandidateFile('{\n"exposure": NaN}')).message).toMatch(/at line 2: invalid symbol/);
  });

  it("cannot claim that Azure can run it", () => {
    expect(save({ ...written, availability: { state: "available" } }).brief.candidates[0].availability.state).toBe(
      "provisional",
    );
  });

  it("is not added twice by loading its file twice", () => {
    const once = save([written]);
    expect(save([written], once).brief.candidates).toHaveLength(1);
  });

  it("ranks by confidence, then evidence, then computable exposure", () => {
    const computable = { eventRatePerSecond: 2, eligibleFraction: 1, vulnerableWindowSeconds: 60 };
    const variants = [{}, { exposure: computable }, { evidence: hang.evidence }, { confidence: "high" }];
    const { brief } = save(
      variants.map((variant, position) => ({ ...written, title: `Variant ${position}`, ...variant })),
    );
    expect(shortlistOf(brief).map(({ id }) => id)).toEqual(["C4", "C3", "C2", "C1"]);
    expect(brief.candidates[1].placement.why).toMatch(/ranks below C4 because confidence in it is low, against high/);
  });
});

describe("an edit", () => {
  it("keeps the id and the state, and what was edited is no longer proposed", () => {
    const shown = candidateFor(answered, HANG);
    const file = save({ ...shown, steadyStatePredicate: "checkout_duration_seconds < 2s" }, answered);
    const edited = candidateFor(generateCandidates(file, tick()), HANG);
    expect(file.brief.state).toBe("INTERVIEWING");
    expect(edited).toMatchObject({
      id: shown.id,
      origin: "edited",
      steadyStatePredicate: "checkout_duration_seconds < 2s",
      exposure: shown.exposure,
    });
    expect(edited.proposed).not.toContain("steadyStatePredicate");
  });

  it("that changes nothing writes nothing", () => {
    expect(save(candidateFor(answered, HANG), answered)).toBe(answered);
  });
});

describe("the shortlist", () => {
  it("favours what the purpose names", () => {
    const about = (purpose) =>
      targetsOnOffer(answerAll(withCandidates, { purpose, impact: "Customers lose orders that they paid for" }));
    const count = (targets) => targets.filter((target) => target === "order-store").length;
    expect(count(about("Whether we lose data when order-store crashes"))).toBeGreaterThan(
      count(about("Whether checkout hangs when payments-api is slow")),
    );
  });

  it("holds nothing beyond the parts that the blast radius names", () => {
    const { brief } = correctLimits(answered, { confinedTo: ["payments-api"] }, tick());
    expect(shortlistOf(brief).length).toBeGreaterThan(1);
    for (const { fault } of shortlistOf(brief)) expect([fault.target, fault.caller]).toContain("payments-api");
    expect(brief.candidates.at(-1).placement.why).toBe("The blast radius allows only payments-api to be touched.");
  });

  it("teaches four different lessons", () => {
    const lessons = fitsOf({ ...answered.brief, candidates: shortlistOf(answered.brief) }).map(({ lesson }) => lesson);
    expect(new Set(lessons).size).toBe(4);
  });

  it("never offers one fault twice, even on the part that the purpose names", () => {
    const { brief } = answerAll(withCandidates, { purpose: "Whether we lose data when order-store crashes" });
    const faults = shortlistOf(brief).map(({ fault }) => JSON.stringify(fault));
    expect(new Set(faults).size).toBe(faults.length);
  });

  it("holds nothing destructive under reversible-only, and takes them back when that is revised", () => {
    const careful = answer(answered, "destructive", " Reversible-Only ");
    expect(shortlistOf(careful.brief).map(({ destructive }) => destructive)).toEqual([false, false, false, false]);
    expect(answer(careful, "destructive", "destructive-allowed").brief.candidates).toEqual(answered.brief.candidates);
  });

  it("drops what the blast answer rules out, as an exclusion that can be corrected", () => {
    const limited = answer(answered, "blast", "One instance at a time, and leave the payments API alone");
    expect(targetsOnOffer(limited)).not.toContain("payments-api");
    expect(shortlistOf(limited.brief)[0].blastRadius.exclusions).toEqual(["resource=payments-api"]);

    const corrected = correctLimits(limited, { exclusions: [] }, tick());
    expect(targetsOnOffer(corrected)).toContain("payments-api");
    expect(shortlistOf(corrected.brief)[0].blastRadius.exclusions).toEqual([]);
  });

  it("is never padded: with everything ruled out, recommending says why", () => {
    const none = correctLimits(answered, { exclusions: ["orders-api", "payments-api", "order-store"] }, tick());
    const refusal = refusalOf(() => recommend(none, tick()));
    expect(refusal.code).toBe("incomplete");
    expect(refusal.details[0]).toMatch(/The blast radius leaves out/);
  });

  it("takes a pinned candidate and drops one that is set aside", () => {
    const last = answered.brief.candidates.at(-1);
    const file = setPreference(setPreference(answered, last.id, "pinned", tick()), hang.id, "set-aside", tick());
    const ids = shortlistOf(file.brief).map(({ id }) => id);
    expect(ids).toContain(last.id);
    expect(ids).not.toContain(hang.id);
  });

  it("takes its rate from the traffic answer, and warns of an exposure under one event", () => {
    expect(candidateFor(answered, HANG).exposure.eventRatePerSecond).toBe(12);
    expect(candidateFor(answered, HANG).proposed).not.toContain("eventRatePerSecond");
    const quiet = answer(answered, "traffic", "Very quiet, 2 orders an hour");
    expect(quiet.brief.limitations.join()).toContain(`L12: ${hang.id} may show nothing. Exposure is under one event`);
    expect(candidateFor(answer(quiet, "traffic", "Yes, it is a replay of real traffic"), HANG).exposure).toEqual(
      hang.exposure,
    );
  });
});
