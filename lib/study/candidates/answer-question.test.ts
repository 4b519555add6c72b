import { describe, expect, it } from "vitest";
import { outcomeOfQuestion, shortlistOf } from "@/lib/model/brief";
import { correctLimits, saveCandidates, setPreference, verifyBrief } from "..";
import { answer, answered, candidateFor, HANG, seal, tick } from "../testing/orders";
import { withAnswerToQuestion } from "./answer-question";
import { problemsWith } from "./check";
import { compareRank } from "./rank";

const ask = (target, kind, file = answered) => correctLimits(file, { askedFailure: { target, kind } }, tick());
const answerIn = ({ brief }) => outcomeOfQuestion(brief).candidate;
const failures = ["orders-api", "payments-api", "order-store"].flatMap((target) =>
  ["outage", "latency", "crash"].map((kind) => [target, kind]),
);

describe("the customer's question", () => {
  it.each(failures)("about %s and %s gets one complete experiment, ranked like any other", (target, kind) => {
    const { brief } = ask(target, kind);
    const shortlist = shortlistOf(brief);
    const marked = shortlist.filter(({ answersQuestion }) => answersQuestion);
    expect(marked).toMatchObject([{ fault: { target, kind } }]);
    expect(problemsWith(marked[0], brief.analysis)).toEqual([]);
    expect(shortlist).toEqual(shortlist.toSorted(compareRank));
  });

  it("is answered by a finding's experiment where there is one", () => {
    const file = ask("payments-api", "latency");
    expect(answerIn(file).leadId).toBe(HANG);
    expect(file.brief.candidates).toHaveLength(answered.brief.candidates.length);
  });

  it("is otherwise answered from the cited calls, and can be sealed", () => {
    const file = ask("orders-api", "latency");
    expect(answerIn(file)).toMatchObject({ leadId: "asked:latency:orders-api", severity: null });
    expect(answerIn(file).evidence[0]).toMatch(/:\d+$/);
    const sealed = seal(file, ({ answersQuestion }) => answersQuestion);
    expect(verifyBrief({ bytes: Buffer.from(sealed.text), trustedKeys: [] }).verdict).toBe("intact");
  });

  it("takes back what was built for it when it changes, and builds nothing twice", () => {
    const first = ask("orders-api", "latency");
    const second = ask("payments-api", "latency", first);
    expect(candidateFor(second, "asked:latency:orders-api").placement.status).toBe("ruled-out");
    expect(ask("orders-api", "latency", second).brief.candidates).toEqual(first.brief.candidates);
  });

  it("keeps its answer through an edit, and when every other place is pinned", () => {
    const file = ask("orders-api", "latency");
    const { id } = answerIn(file);
    const edited = saveCandidates(file, { id, steadyStatePredicate: "checkout_duration_seconds < 3s" }, tick());
    const [extra, ...others] = edited.brief.candidates.filter((other) => other.id !== id).slice(0, 4);
    const pin = (current, other) => setPreference(current, other.id, "pinned", tick());
    const crowded = others.reduce(pin, edited);
    expect(() => pin(crowded, extra)).toThrow("none is free");
    expect(answerIn(crowded)).toMatchObject({ id, origin: "edited" });
  });

  it.each([
    ["leaves out order-store", (file) => correctLimits(file, { exclusions: ["order-store"] }, tick())],
    ["only reversible actions", (file) => answer(file, "destructive", "reversible-only")],
  ])("is told that the limits rule it out: %s", (reason, limit) => {
    const { brief } = limit(ask("order-store", "crash"));
    const { candidate, whyNone } = outcomeOfQuestion(brief);
    expect(candidate).toBeNull();
    expect(whyNone).toContain(reason);
    expect(brief.limitations).toContain(whyNone);
  });

  it("is told when the source holds no evidence", () => {
    const { analysis, constraints } = answered.brief;
    const ledger = { ...analysis.nodes[0], id: "ledger", citation: null, running: null };
    const brief = {
      ...answered.brief,
      analysis: { ...analysis, nodes: [...analysis.nodes, ledger] },
      constraints: { ...constraints, askedFailure: { target: "ledger", kind: "outage" } },
    };
    const candidates = withAnswerToQuestion(brief, brief.analysis);
    expect(outcomeOfQuestion({ ...brief, candidates }).whyNone).toMatch(/no evidence of how ledger is run or called/);
  });
});

describe("a hypothesis", () => {
  it("says which work stalls, which is spared, and what becomes of data and recovery", () => {
    const { prediction } = candidateFor(answered, HANG);
    expect(prediction.affected).toMatch(/requests to orders-api \(“submit orders”\) stall for 30 seconds/);
    expect(prediction.untouched).toMatch(/“find order”.* carry on as usual/);
    expect(prediction.data).toMatch(/made twice/);
    expect(prediction.recovery).toMatch(/within 1 minute/);
    expect(prediction.ifHolds).toMatch(/have orders-api give up on payments-api/);
  });

  it("follows a kill to the callers, and is measured there", () => {
    const { prediction, steadyStatePredicate } = answerIn(ask("payments-api", "crash"));
    expect(prediction.affected).toContain("requests to orders-api (“submit orders”) are cut off");
    expect(steadyStatePredicate).not.toMatch(/^payments/);
  });
});
