import { expect, test } from "vitest";
import { baselineOf, excessOver, failingFindings, withCurrentNames } from "./baseline";

const known = { id: "no-timeout:shop:payments", severity: "high", repeats: [{ id: "no-timeout:shop:shipping" }] };
const baseline = baselineOf([known]);

test("a known finding passes, even when another of its repeats now leads it", () => {
  expect(failingFindings([known, { id: "no-timeout:shop:shipping", severity: "medium" }], "low", baseline)).toEqual([]);
});

test("a known finding fails when it grows worse or spreads", () => {
  const worse = { ...known, severity: "critical" };
  const wider = { ...known, repeats: [{ id: "no-timeout:shop:tax" }] };
  expect(failingFindings([worse, wider], "high", baseline)).toEqual([worse, wider]);
});

test("a further site fails a known finding, unless its baseline is from before sites were counted", () => {
  const counted = baselineOf([{ ...known, sites: [{}] }]);
  const wider = { ...known, sites: [{}, {}] };
  expect(failingFindings([wider], "high", counted)).toEqual([wider]);
  expect(failingFindings([wider], "high", { ...counted, sites: undefined })).toEqual([]);
});

test("a finding that fails is told how it differs from the baseline", () => {
  const counted = baselineOf([{ ...known, sites: [{}] }]);
  expect(excessOver(counted, known)).toBeNull();
  expect(excessOver(counted, { id: "no-timeout:shop:tax", severity: "high" })).toBe("not in the baseline");
  expect(excessOver(counted, { ...known, repeats: [{ id: "no-timeout:shop:tax" }] })).toBe(
    "the baseline lacks no-timeout:shop:tax",
  );
  expect(excessOver(counted, { ...known, severity: "critical" })).toBe("high in the baseline");
  expect(excessOver(counted, { ...known, sites: [{}, {}] })).toBe("2 sites, up from 1 in the baseline");
});

test("the threshold includes its own severity, and nothing below", () => {
  expect(failingFindings([known], "high")).toEqual([known]);
  expect(failingFindings([known], "critical")).toEqual([]);
});

test("a known finding stays known when its node's name has become an alias", () => {
  const old = ["no-timeout:shop:mailhog", "swallowed-error:shop:mailhog-read", "dual-write:shop:db+mailhog"];
  const findingsOf = (ids) => ids.map((id) => ({ id, severity: "high" }));
  const nodes = [
    { id: "smtp", aliases: ["mailhog"] },
    { id: "shop", aliases: [] },
  ];
  const now = findingsOf([...old.map((id) => id.replace("mailhog", "smtp")), "no-backoff:shop:smtp"]);
  const failing = failingFindings(now, "low", withCurrentNames(baselineOf(findingsOf(old)), nodes));
  expect(failing.map(({ id }) => id)).toEqual(["no-backoff:shop:smtp"]);
});

test("two known findings that have become one may have the sites of both, and no more", () => {
  const baseline = baselineOf([
    { id: "a", severity: "high", sites: [{}] },
    { id: "b", severity: "high", sites: [{}, {}] },
  ]);
  const merged = (length) => ({ id: "a", severity: "high", repeats: [{ id: "b" }], sites: Array.from({ length }) });
  expect(failingFindings([merged(3), merged(4)], "high", baseline)).toEqual([merged(4)]);
});
