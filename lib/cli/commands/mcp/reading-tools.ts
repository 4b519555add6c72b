import { z } from "zod";
import { audit } from "@/lib/audit";
import { AREAS } from "@/lib/model/area";
import { formatCitation, type Citation } from "@/lib/model/citation";
import { Refusal } from "@/lib/model/errors";
import { idsOf, type Finding } from "@/lib/model/finding";
import { GAP_REMEDIES, causeOfGap } from "@/lib/model/gap";
import type { SystemModel } from "@/lib/model/system-model";
import { describeRecordings, describeTraffic } from "@/lib/model/traffic";
import { understandingOf } from "@/lib/model/understanding";
import { cursor, pageOf } from "./page";
import { sourceInput, type Scans } from "./scans";
import type { Tools } from "./tools";

const CITATIONS_SHOWN = 3;
const SITES_SHOWN = 20;

/** A row of a list, with the nodes by which it can be picked. */
type Row = [about: (string | null)[], shown: object];

function cite(citations: readonly Citation[], most = CITATIONS_SHOWN): string[] {
  return citations.slice(0, most).map(formatCitation);
}

const SECTIONS = {
  nodes: ({ nodes }) =>
    nodes.map(({ id, kind, role, technology, folder }) => [[id], { id, kind, role, technology, folder }]),
  edges: ({ edges }) =>
    edges.map(({ from, to, protocol, class: known, citations, traffic }) => [
      [from, to],
      { from, to, protocol, class: known, at: cite(citations), traffic: traffic && describeTraffic(traffic, "call") },
    ]),
  calls: ({ calls }) =>
    calls.map((call) => {
      const { from, to, operation, timeout, retry } = call;
      return [[from, to], { from, to, operation, timeout, retry, at: formatCitation(call) }];
    }),
  entryPoints: ({ entryPoints }) =>
    entryPoints.map(({ node, kind, name, citation, traffic }) => [
      [node],
      { node, kind, name, at: formatCitation(citation), timesSeen: traffic?.count },
    ]),
  areas: ({ areas }) =>
    AREAS.flatMap((area): Row[] => {
      const report = areas[area];
      if (report.status === "unavailable") return [[[], { area, unavailable: report.reason }]];
      return report.statements.map(({ statement, class: known, citations, nodes }) => [
        nodes,
        { area, statement, class: known, at: cite(citations) },
      ]);
    }),
  deployments: ({ deployments }) => deployments.map(({ id, platform, selected }) => [[], { id, platform, selected }]),
  observed: ({ observed }) => [
    ...(observed ? describeRecordings(observed) : []).map((note): Row => [[], { note }]),
    ...(observed?.differences ?? []).map(({ kind, statement, nodes, citations }): Row => [
      nodes,
      { kind, statement, at: cite(citations) },
    ]),
  ],
} satisfies Record<string, (model: SystemModel) => Row[]>;
const SECTION_NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

function gapsOf({ gaps, calls, skipped, observed }: SystemModel): Row[] {
  return [
    ...gaps.map((gap): Row => {
      const { node, kind, citations } = gap;
      return [[node], { node, kind, reason: causeOfGap(gap), remedy: GAP_REMEDIES[kind], at: cite(citations) }];
    }),
    ...(observed?.matches ?? [])
      .filter(({ status }) => status === "ambiguous")
      .map(({ name, candidates }): Row => [
        candidates,
        { kind: "ambiguous-name", name, candidates, remedy: "Ask the person which it is, and pass that as `match`." },
      ]),
    ...calls
      .filter(({ to, dormant }) => to === null && !dormant)
      .map((call): Row => [
        [call.from],
        { node: call.from, kind: "unknown-target", operation: call.operation, at: cite([call]) },
      ]),
    ...skipped.map((file): Row => [[], { kind: "skipped-file", ...file }]),
  ];
}

function rowsAbout(node: string | undefined, rows: readonly Row[], { nodes }: SystemModel): object[] {
  const ids = nodes.map(({ id }) => id);
  if (node !== undefined && !ids.includes(node))
    throw new Refusal("not-found", `There is no node ${node}. These are:`, ids);
  return rows.flatMap(([about, shown]) => (node === undefined || about.includes(node) ? shown : []));
}

function inBrief({ id, severity, confidence, title, doubt, evidence }: Finding): object {
  return { id, severity, confidence, title, doubt, at: cite(evidence, 1) };
}

function inFull(finding: Finding): object {
  const { mechanism, consequence, hardening, tradeoff, proof, experiment, evidence, sites = [] } = finding;
  return {
    ...inBrief(finding),
    mechanism,
    consequence,
    hardening,
    tradeoff,
    proof,
    experiment,
    evidence: evidence.slice(0, SITES_SHOWN).map((one) => `${formatCitation(one)} (${one.class}): ${one.note}`),
    sites: cite(sites, SITES_SHOWN),
    siteCount: sites.length,
  };
}

export function addReadingTools(tools: Tools, scans: Scans): void {
  const node = z.string().optional().describe("Only what concerns this node");

  tools.add("scan", {
    description:
      "Reads a system. Without `section` it reads the source afresh and gives an overview. With one it pages through that scan.",
    input: { ...sourceInput, section: z.enum(SECTION_NAMES).optional(), node, cursor },
    isReadOnly: true,
    async run(input, call) {
      const { model } = await scans.of(input, call, input.section === undefined);
      if (input.section) return pageOf(rowsAbout(input.node, SECTIONS[input.section](model), model), input.cursor);
      const { summary, shortfalls } = understandingOf(model);
      return {
        system: model.name,
        summary,
        shortfalls: pageOf(shortfalls, input.cursor),
        sections: Object.fromEntries(SECTION_NAMES.map((name) => [name, SECTIONS[name](model).length])),
        gaps: gapsOf(model).length,
      };
    },
  });

  tools.add("gaps", {
    description:
      "What the last scan met and did not understand, with where to look. The add_ tools close a gap in a study.",
    input: { ...sourceInput, node, cursor },
    isReadOnly: true,
    async run(input, call) {
      const { model } = await scans.of(input, call);
      return pageOf(rowsAbout(input.node, gapsOf(model), model), input.cursor);
    },
  });

  tools.add("audit", {
    description:
      "How the last scan's system loses data or goes down, worst first. The verdict says how much was understood, not how healthy it is.",
    input: {
      ...sourceInput,
      finding: z.string().optional().describe("A finding's id, to have it in full"),
      slice: z.string().optional().describe('A slice\'s id, or "all". The default is the most consequential one'),
      listSlices: z.boolean().optional(),
      cursor,
    },
    isReadOnly: true,
    async run(input, call) {
      const { model } = await scans.of(input, call);
      const isWhole = input.slice === "all" || (input.finding !== undefined && input.slice === undefined);
      const pack = audit(model, { ...(isWhole ? { all: true } : { boundary: input.slice }), uncapped: true });
      if (input.listSlices)
        return pageOf(
          pack.slices.map(({ id, reasons, findingCount }) => ({ id, reasons, findingCount })),
          input.cursor,
        );
      if (input.finding !== undefined) {
        const finding = pack.findings.find((one) => idsOf(one).includes(input.finding ?? ""));
        if (!finding) throw new Refusal("not-found", `There is no finding ${input.finding}.`);
        return inFull(finding);
      }
      const { verdict, verdictReasons, selection, omitted } = pack;
      const heading = { verdict, why: verdictReasons.slice(0, CITATIONS_SHOWN), selection: selection.reason };
      return { ...heading, findingsElsewhere: omitted.elsewhere, ...pageOf(pack.findings.map(inBrief), input.cursor) };
    },
  });
}
