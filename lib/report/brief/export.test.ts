import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { applyDiscovery, parseBriefFile } from "@/lib/study";
import {
  answer,
  answered,
  candidateFor,
  HANG,
  recommended,
  refusalOf,
  seal,
  sealed,
  tick,
} from "@/lib/study/testing/orders";
import { powerShellBrief } from "@/lib/study/testing/vectors";
import { exportBrief, exportObstacles, scopeCommandOf } from ".";
import { renderCandidates } from "./summaries";

const HOSTILE =
  "Friday <script>alert(1)</script> [x](http://e.example) $(touch pwned) it’s 'quoted'\n# heading\n---\nkind: Secret";
const isHang = ({ leadId }) => leadId === HANG;
const hostile = seal(answer(answered, "window", HOSTILE), isHang);
const foreign = parseBriefFile(powerShellBrief("confirmed-brief"));
const exported = (file, format) => exportBrief(file, format).content;

it("says beside a steady state that its signal must be supplied, unless it was found", () => {
  const steadyStates = renderCandidates(recommended.brief).match(/Steady state[^]*?(?=Exposure|Telemetry gaps)/g) ?? [];
  const saying = (signal) => steadyStates.find((text) => text.includes(signal)).replace(/\s+/g, " ");
  expect(saying("orders_api_")).toContain("it must be supplied");
  expect(saying("checkout_duration_seconds")).not.toContain("it must be supplied");
});

it.each(["markdown", "html", "chaos-toolkit", "chaos-mesh"])(
  "%s carries the hypothesis, steady state, limits and hash",
  (format) => {
    const text = exported(sealed, format)
      .replaceAll("\\", "")
      .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
    const { hypothesis, steadyState, customerWords } = sealed.brief.handoff;
    for (const term of [
      hypothesis,
      steadyState,
      customerWords.blast,
      customerWords.abort,
      "is above 50 for 2 minutes",
      sealed.brief.briefHash,
      "operator",
    ]) {
      expect(text).toContain(term);
    }
  },
);

it("people's text stays text in every format", () => {
  expect(exported(hostile, "html")).not.toMatch(/<script|<link|src=/);
  expect(exported(hostile, "markdown")).not.toMatch(/(?<!\\)<script|(?<!\\)\[x\]|^# heading/m);
  expect(parse(exported(hostile, "chaos-mesh")).metadata.annotations["premortem/window"]).toBe(HOSTILE);
  const { method, rollbacks } = JSON.parse(exported(hostile, "chaos-toolkit"));
  expect(JSON.stringify([method, rollbacks])).not.toContain("pwned");
});

it("an experiment is exported only once it is sealed, and only where it can be expressed", () => {
  expect(refusalOf(() => exported(recommended, "chaos-toolkit")).message).toMatch(/only from a sealed brief/);
  expect(exportObstacles(foreign).filter(({ obstacle }) => obstacle)).toMatchObject([
    { format: "chaos-mesh" },
    { format: "prometheus-rules" },
  ]);
});

describe("the hand-off command", () => {
  it("marks each value that nobody gave, and passes the exposure as flags", () => {
    const { command, placeholders } = scopeCommandOf(foreign.brief, "C:\\it’s here\\o'brien.json");
    expect(command).toContain("-Brief 'C:\\it’’s here\\o''brien.json'");
    expect(command).toMatch(/-EventRatePerSecond 12 `\n {2}-EligibleFraction 0.33 `\n {2}-VulnerableWindowSeconds 600/);
    expect(placeholders.map(({ placeholder }) => placeholder)).toEqual(
      ["subscription id", "resource group", "workspace", "scenario", "action"].map((name) => `<FILL IN: ${name}>`),
    );
  });

  it("reads an application's own metrics from its logs, and warns that the run is not narrowed", () => {
    const { command, cautions } = scopeCommandOf(sealed.brief, "brief.json");
    const [signal] = sealed.brief.handoff.steadyState.split(" ");
    expect(command).toContain(`'logs:<FILL IN: Log Analytics workspace id>#AppMetrics | where Name == "${signal}" |`);
    expect(command).not.toContain("'metrics:");
    expect(cautions.join()).toContain("The run is not narrowed");
  });

  it("takes the rest from discovery, and marks a weak exposure", () => {
    const resourceId =
      "/subscriptions/s/resourceGroups/g/providers/Microsoft.ContainerService/managedClusters/shop-aks";
    const availability = {
      state: "available",
      reason: "",
      matchedActions: [{ name: "latency" }],
      matchedScenarios: [{ name: "Slow-1.0" }],
    };
    const discovery = {
      subscription: "s",
      resourceGroup: "g",
      workspace: "w",
      region: "westus2",
      failure: null,
      mappings: [],
      notes: [],
    };
    const assessments = [{ candidateId: candidateFor(answered, HANG).id, availability, resourceId, parameters: [] }];
    const quiet = answer(answered, "traffic", "2 orders an hour, and all of them pay");
    const { command } = scopeCommandOf(
      seal(applyDiscovery(quiet, { discovery, assessments }, tick()), isHang).brief,
      "brief.json",
    );
    for (const flag of [
      "-WorkspaceName 'w'",
      "-Scenario 'Slow-1.0'",
      "-Action 'latency'",
      "'resourceCorrelation' = 'shop-aks'",
    ])
      expect(command).toContain(flag);
    expect(command).toContain("-EventRatePerSecond '<FILL IN: events per second>'");
  });
});
