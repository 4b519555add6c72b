import { unique } from "@/lib/model/collections";
import type { Workload } from "@/lib/model/deployment";
import { SEVERITIES } from "@/lib/model/finding";
import type { Trait } from "@/lib/model/trait";
import { check, type Rule, type Weakness, type Wording } from "../rule";
import { inferred, pathAt, verified } from "../system/evidence";
import { changesState } from "../system/stakes";
import { isCache, isKeyValueStore, isSql } from "../system/state";
import { containerStorage, storageOf, type Storage } from "../system/storage";
import type { System } from "../system/system";
import { alsoIn, pathToTrait, siteEvidence } from "../system/use-evidence";
import type { Use } from "../system/uses";
import { at, capitalised, someOf, workOf } from "../system/wording";
import {
  elsewhere,
  isCompose,
  isContainer,
  isKubernetes,
  isLocal,
  longRunning,
  type Elsewhere,
  type Placed,
} from "../system/workloads";

interface UnbackedStore extends Placed {
  storage: Storage;
  writes: Use[];
  others: Elsewhere[];
  /** Another compose file that does give it a volume. */
  backedIn: Elsewhere | undefined;
}

interface LocalFile {
  trait: Trait;
  workload: Workload;
}

function crashOf(node: string): Weakness["experiment"] {
  return { fault: { kind: "crash", target: node, caller: null }, symptom: "lost-writes" };
}

function lostOnRestart(node: string, held: string, failure: string): Pick<Wording, "property" | "proof"> {
  return {
    property: `When ${failure}, ${held} can still be read afterwards.`,
    proof: `Every write that was acknowledged before ${node} is killed and replaced reads back afterwards.`,
  };
}

function replacementOf(workload: Workload): string {
  return isKubernetes(workload) ? "its pod is replaced" : "its container is removed and made again";
}

function unbackedStore(system: System, placed: Placed): Weakness<UnbackedStore>[] {
  const { workload, node } = placed;
  const storage = storageOf(placed);
  const users = system.callersOf(node.id);
  if (storage.durability !== "ephemeral" || isCache(system, node)) return [];
  const writes = system.byConsequence(system.usesTo(node.id).filter(({ call }) => changesState(call)));
  const isPrimaryStore = node.kind !== "broker" && !isKeyValueStore(node);
  const others = elsewhere(
    system,
    placed,
    (other) => storageOf(other).durability === "ephemeral" && storageOf(other).citation,
  );
  const [backedIn] = elsewhere(
    system,
    placed,
    (other) =>
      isCompose(workload) &&
      isCompose(other.workload) &&
      storageOf(other).durability === "durable" &&
      storageOf(other).citation,
  );
  return [
    {
      node: node.id,
      dependency: null,
      entries: [],
      // A step less for each of: not the main store; most often a developer's machine; no known user.
      severity: SEVERITIES[Number(!isPrimaryStore) + Number(isLocal(workload)) + Number(users.length === 0)] ?? "low",
      isCommonplace: isLocal(workload) && writes.length === 0,
      confidence: writes.length > 0 ? "high" : "medium",
      experiment: crashOf(node.id),
      sites: [storage.citation, ...others],
      facts: { ...placed, storage, writes, others, backedIn },
    },
  ];
}

function wordUnbackedStore({ facts }: Weakness<UnbackedStore>): Wording {
  const { workload, node, storage, writes, others, backedIn } = facts;
  const isBroker = node.kind === "broker";
  const writers = unique(writes.map(({ call }) => call.from));
  const data = writers.length > 0 ? `what ${someOf(writers)} stored in it` : "its data";
  const held = isBroker ? "the messages that were waiting in it" : data;
  const [replaced, place] = [replacementOf(workload), storage.citation];
  return {
    title: `${node.id} loses its ${isBroker ? "messages" : "data"} when ${replaced}`,
    mechanism: `${node.id} ${storage.detail} at ${at(place)}, so when ${replaced} it comes back without ${held}.`,
    doubt: backedIn && `It does have a volume at ${at(backedIn)}, so check which compose files production uses.`,
    evidence: [
      ...verified(place, `${workload.name} ${storage.detail}.`),
      ...siteEvidence(writes.slice(0, 2), ({ call }) => `${call.from} puts data there with ${call.operation}.`),
      ...alsoIn(node.id, others),
    ],
    counterexample: {
      startingState: `${node.id} has acknowledged ${isBroker ? "messages that no consumer has taken yet" : "writes"}.`,
      failure: isCompose(workload) ? "`docker compose down` is followed by `up`." : `${capitalised(replaced)}.`,
      path: pathAt(workload.name, place),
      outcome: `${node.id} comes back without the ${isBroker ? "messages" : "writes"} that it had acknowledged.`,
    },
    consequence: `${node.id} loses ${held}, with no error to say so.`,
    hardening: !isKubernetes(workload)
      ? `Mount a lasting volume on ${node.id}'s data folder at ${at(place)}.`
      : `Mount a PersistentVolumeClaim on ${node.id}'s data folder at ${at(place)}, and check that it writes to disk before it acknowledges.`,
    ...lostOnRestart(node.id, held, `${node.id} is replaced`),
  };
}

function memoryState(system: System, trait: Trait): Weakness<Trait> {
  const { node, subject } = trait;
  const entries = system.entriesRunning(trait);
  const isDatabase = trait.kind === "embedded-database";
  // A service that writes to a database keeps its records there, so what stays in memory is something less.
  const hasRecords = system.usesFrom(node).some(({ call }) => isSql(call) && changesState(call));
  return {
    node,
    dependency: null,
    subject,
    cause: isDatabase ? subject : node,
    entries,
    severity: isDatabase ? "critical" : hasRecords ? "low" : "high",
    confidence: "medium",
    experiment: crashOf(node),
    sites: [trait.citations[0]],
    facts: trait,
  };
}

function wordMemoryState({ node, entries, facts: trait }: Weakness<Trait>): Wording {
  const { subject, citations } = trait;
  const isDatabase = trait.kind === "embedded-database";
  const holder = isDatabase ? `an in-memory ${subject} database` : `\`${subject}\`, in its own memory`;
  return {
    title: `${node} keeps its data only in memory`,
    mechanism: `${node} keeps ${isDatabase ? "its data" : `what each ${workOf(entries[0] ?? null)} saves`} in ${holder} (${at(citations[0])}), so a restart erases it and two instances would disagree.`,
    absence: isDatabase ? undefined : `\`${subject}\` is not a copy that is built again at start-up`,
    evidence: [
      ...verified(
        citations[0],
        isDatabase ? `${subject} runs inside the process.` : `\`${subject}\` lives only in the process.`,
      ),
      ...verified(
        citations[1],
        isDatabase ? "Another database is set only here, and no deployment turns it on." : "A request changes it here.",
      ),
      ...inferred(
        citations[0],
        isDatabase
          ? "Settings from outside the source could name another database."
          : "Nothing was found that saves it elsewhere.",
      ),
    ],
    counterexample: {
      startingState: `${node} has accepted changes since it started.`,
      failure: "Its process is restarted, by a crash or a release.",
      path: pathToTrait(trait, entries[0]),
      outcome: `${node} comes back without the changes that it had accepted.`,
    },
    consequence: `Every change since ${node} last started is lost, and it cannot safely run as more than one instance.`,
    hardening: isDatabase
      ? `Point ${node}'s data source at a database server in every deployment, and keep ${subject} for tests.`
      : `Move \`${subject}\` at ${at(citations[0])} into a datastore, and write to it before replying.`,
    ...lostOnRestart(node, "every change that it accepted", `${node} restarts`),
  };
}

/** With any other database at hand, the file is most likely the default for development. */
function fileInContainer(system: System, trait: Trait): Weakness<LocalFile>[] {
  const { node } = trait;
  const [workload] = system.workloadsOf(node);
  const hasOther =
    system
      .dependenciesOf(node)
      .some((id) => system.node(id)?.kind === "datastore" && !isKeyValueStore(system.node(id))) ||
    workload?.settings.some(({ name, value }) => value === null && /database|db|connection/i.test(name));
  if (!workload || !isContainer(workload) || hasOther || containerStorage(workload).durability !== "ephemeral")
    return [];
  return [
    {
      node,
      dependency: null,
      subject: trait.subject,
      entries: [],
      severity: isLocal(workload) ? "high" : "critical",
      confidence: "medium",
      experiment: crashOf(node),
      sites: [trait.citations[0], workload.citation],
      facts: { trait, workload },
    },
  ];
}

function wordFileInContainer({ node, facts: { trait, workload } }: Weakness<LocalFile>): Wording {
  const [replaced, place] = [replacementOf(workload), trait.citations[0]];
  return {
    title: `${node} loses its data when ${replaced}`,
    mechanism: `${node} keeps its data in a SQLite file (${at(place)}) and has no lasting volume (${at(workload.citation)}), so when ${replaced} the data is gone.`,
    evidence: [
      ...verified(place, "The database is a local file."),
      ...verified(workload.citation, "No lasting volume is mounted."),
    ],
    counterexample: {
      startingState: `${node} has accepted changes since it was deployed.`,
      failure: `${capitalised(replaced)}.`,
      path: pathToTrait(trait, undefined),
      outcome: `${node} no longer has the changes that it had accepted.`,
    },
    consequence: `Every release of ${node} erases its data, and two instances would disagree.`,
    hardening: `Mount a lasting volume on the file's folder at ${at(workload.citation)}, or use a database server.`,
    ...lostOnRestart(node, "every change that it accepted", `${node} is replaced`),
  };
}

function transientQueue(system: System, trait: Trait): Weakness<Trait>[] {
  const broker = system.brokersOf(trait.node).find((id) => /rabbit|amqp/.test(system.node(id)?.technology ?? ""));
  if (!broker) return [];
  return [
    {
      node: broker,
      dependency: null,
      subject: "queues",
      entries: [],
      severity: "high",
      confidence: "high",
      experiment: crashOf(broker),
      sites: [trait.citations[0]],
      facts: trait,
    },
  ];
}

function wordTransientQueue({ node: broker, facts: trait }: Weakness<Trait>): Wording {
  const [place] = trait.citations;
  const queue = trait.subject ? `the queue ${trait.subject}` : "its queue";
  return {
    title: `${broker} forgets a queue when it restarts`,
    mechanism: `${trait.node} declares ${queue} as not durable at ${at(place)}, so when ${broker} restarts, the queue and the messages in it are gone, whatever volume it has.`,
    evidence: verified(place, "The queue is not durable."),
    counterexample: {
      startingState: "Messages are waiting in the queue.",
      failure: `${broker} restarts.`,
      path: pathToTrait(trait, undefined),
      outcome: `${broker} comes back without the messages that were waiting.`,
    },
    consequence: "Work that had been accepted is lost, with no error to say so.",
    hardening: `At ${at(place)}, declare a durable queue under a new name, and publish its messages as persistent.`,
    ...lostOnRestart(broker, "the messages that were waiting in it", `${broker} restarts`),
  };
}

export const ephemeralState: Rule = {
  kind: "ephemeral-state",
  summary: "Data lives only in a container's own disk, in a service's memory, or in a queue that is not durable.",
  property: "recoverability",
  stage: "ownership and invariants",
  depth: "structural repair",
  rollout: "Copy the live data out first: the change itself replaces the instance that holds it.",
  followUp: "map-change-impact",
  remedy: {
    pattern: {
      name: "Durable state with one owner",
      conditions: ["A write reaches the disk before it is acknowledged.", "A restore has been tried."],
    },
    tradeoff: "Writes get slower, and the storage must be sized, backed up and attached wherever the instance runs.",
    residualRisk: "A volume is not a backup: corruption, deletion or the loss of its zone still loses the data.",
  },
  checks: [
    check(
      "unbacked-store",
      (system) => longRunning(system).flatMap((placed) => unbackedStore(system, placed)),
      wordUnbackedStore,
    ),
    check(
      "memory-state",
      (system) => system.traits("memory-state", "embedded-database").map((trait) => memoryState(system, trait)),
      wordMemoryState,
    ),
    check(
      "file-in-container",
      (system) => system.traits("file-database").flatMap((trait) => fileInContainer(system, trait)),
      wordFileInContainer,
    ),
    check(
      "transient-queue",
      (system) => system.traits("transient-queue").flatMap((trait) => transientQueue(system, trait)),
      wordTransientQueue,
    ),
  ],
};
