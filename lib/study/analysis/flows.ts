import { AbsentParts } from "@/lib/model/absent-parts";
import type { Flow } from "@/lib/model/brief";
import { isHealthCheck, type EntryPoint } from "@/lib/model/call";
import { groupBy, unique, uniqueBy } from "@/lib/model/collections";
import { formatEdge } from "@/lib/model/graph";
import type { SystemModel } from "@/lib/model/system-model";
import { isCatchAll, parseRoute } from "@/lib/model/route";
import { MainWork } from "./main-work";
import { tracerFor } from "./trace";
import { mostFrequentFirst, namesInEntryPoint, plainNameOf, wordsOf } from "./work-names";

const MOST_NAMES = 3;
const MOST_TOLD_APART = 6;
/** A service with this many entry points for each that other services call must have users of its own. */
const MOSTLY_UNCALLED = 4;

const KINDS: Record<EntryPoint["kind"], Flow["kind"]> = {
  route: "request",
  rpc: "request",
  consumer: "background",
  timer: "background",
  command: "background",
  startup: "startup",
};

/** The work that the system does, grouped by what it depends on. */
export function flowsOf(model: SystemModel): Flow[] {
  const trace = tracerFor(model);
  const application = new Set(model.nodes.filter(({ role }) => role === "application").map(({ id }) => id));
  const fronts = frontsOf(model, application);
  const work = new MainWork(model);
  const { purpose } = work;
  const entries = model.entryPoints
    .filter((entry) => application.has(entry.node) && isWork(entry))
    .sort((left, right) => purpose.standingOf(right).factor - purpose.standingOf(left).factor);
  const groups = groupBy(entries, (entry) =>
    JSON.stringify([entry.node, KINDS[entry.kind], purpose.standingOf(entry).isCritical, trace(entry)]),
  );
  const flows = [...groups.values()].map((group): Flow => {
    const [first] = group;
    const kind = KINDS[first.kind];
    const isFront = kind === "request" && fronts.has(first.node);
    const names = unique(group.flatMap((entry) => plainNameOf(entry) ?? (isFront && isHome(entry) ? "home" : [])));
    const count = Math.max(names.length, 1);
    const isVague = kind === "request" && count > MOST_TOLD_APART && work.isMarginal(first);
    const shown = isVague ? subjectsOf(group) : names;
    const { factor, isCritical } = purpose.standingOf(first);
    const importance = Number(factor.toFixed(2));
    return {
      node: first.node,
      kind,
      names: shown.slice(0, MOST_NAMES),
      count,
      isFront,
      importance,
      isCritical,
      ...trace(first),
    };
  });
  return [...flows, ...registrationsOf(model, application)];
}

function isWork(entry: EntryPoint): boolean {
  return entry.kind !== "command" && (isCatchAll(entry.name) || !isHealthCheck(entry));
}

function isHome({ name }: EntryPoint): boolean {
  const route = parseRoute(name);
  return route?.method === "GET" && route.segments.length === 0;
}

/** Three of a hundred routes would say little, so a large group with no main work goes by what most of its routes are about. */
function subjectsOf(entries: readonly EntryPoint[]): string[] {
  const subjects = entries.flatMap((entry) => {
    const names = namesInEntryPoint(entry);
    return unique(entry.kind === "rpc" ? names.slice(0, 1) : names).map((name) => wordsOf(name).join(" "));
  });
  return mostFrequentFirst(subjects);
}

/** The services that others hardly call, and those to which a gateway hands on whatever comes. */
function frontsOf(model: SystemModel, application: ReadonlySet<string>): Set<string> {
  const absent = new AbsentParts(model);
  // A service that only checks another's health or calls back from a job does not stand in front of it.
  const requests = model.entryPoints.filter((entry) => KINDS[entry.kind] === "request" && isWork(entry));
  const servingCalls = new Set(requests.flatMap(({ reaches }) => reaches.map(({ call }) => call)));
  const serving = model.calls.filter(
    ({ id, from, to }) => servingCalls.has(id) && from !== to && application.has(from) && !absent.includes(from),
  );
  const isBehind = (node: string): boolean => {
    const called = unique(serving.filter(({ to }) => to === node).map(({ operation }) => operation)).length;
    return called > 0 && called * MOSTLY_UNCALLED >= requests.filter((entry) => entry.node === node).length;
  };
  const fronts = new Set([...application].filter((node) => !isBehind(node) && !absent.includes(node)));
  for (const front of fronts)
    for (const { from, to, operation } of serving) if (from === front && to && isCatchAll(operation)) fronts.add(to);
  return fronts;
}

/** A framework connects to a settings server or a registry by itself as it starts, so no entry point shows it. */
function registrationsOf({ calls, nodes }: SystemModel, application: ReadonlySet<string>): Flow[] {
  const services = new Set(nodes.filter(({ kind }) => kind === "service").map(({ id }) => id));
  const links = calls.flatMap(({ from, to, effect }) =>
    to && application.has(from) && services.has(to) ? [{ from, to, effect }] : [],
  );
  const worked = new Set(links.filter(({ effect }) => effect !== "connect").map(formatEdge));
  const onlyConnected = uniqueBy(links, formatEdge).filter((link) => !worked.has(formatEdge(link)));
  return [...groupBy(onlyConnected, ({ from }) => from)].map(([node, own]) => ({
    node,
    kind: "startup",
    names: [],
    count: 1,
    isFront: false,
    importance: 1,
    isCritical: false,
    isComplete: true,
    uses: own.map(({ from, to }) => ({ from, to, onFailure: "unknown", wait: null, writes: false })),
  }));
}
