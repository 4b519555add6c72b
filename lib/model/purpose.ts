import { isHealthCheck, queueKeyOf, queueOf, type Call, type EntryPoint } from "./call";
import { centralityOf, codeSharesIn, isUniversal, mentionSharesIn } from "./centrality";
import { groupBy, remembered } from "./collections";
import { isStoreKind } from "./graph";
import {
  BACK_OFFICE_FOLDER,
  CHORE_WORD,
  REMOVING_WORD,
  SIDE_WORD,
  SIGNS_IN,
  VIEWING_WORD,
  ownWordsOf,
  wordsIn,
} from "./name-hints";
import { isCatchAll, isLiteral, parseRoute, type Route } from "./route";
import { keyOfWords, phrasesInEntry, recordIn, type Phrase } from "./subject";
import type { SystemModel } from "./system-model";
import { busynessIn } from "./traffic";

/** With fewer entry points than the first, all are the system's purpose. From the second on, most are not. */
const [FEW_ENTRIES, MANY_ENTRIES] = [40, 140];
/** How much of a subject's centrality passes to work on a part of it, and to work that only writes its record. */
const [SHARE_OF_PARENT, SHARE_OF_RECORD] = [0.7, 0.75];
/** Decides between the parts of one subject. */
const SHARE_OF_PART = 0.05;
const [NOTABLE, CENTRAL] = [0.5, 0.7];
const OFTEN = 0.5;
/** No other work can be done without it, though little of the source is named for it. */
const CENTRALITY_OF_SIGN_IN = 0.8;
/** What traces make of the weight of a route that they never show, and of the one that they show most. */
const [IDLE, BUSIEST] = [0.2, 8];

const FACTORS = {
  chore: 0.05,
  removal: 0.3,
  backOffice: 0.4,
  side: 0.6,
  view: 0.6,
  timer: 0.6,
  hidden: 0.8,
  loadTested: 1.6,
};

/** How near an entry point is to what its system is for. */
export interface Standing {
  /** Multiplies the weight of its work. Ordinary work has 1. */
  factor: number;
  isCritical: boolean;
  isChore: boolean;
  isBackOffice: boolean;
  /** Whether it only shows what is there. */
  isView: boolean;
  /** The central thing that it works on, in words. */
  centralSubject: string | null;
  /** Whether it is among those that run the most code. */
  hasMuchCode: boolean;
  /** Whether it is among those that tests and documentation name most. */
  isOftenNamed: boolean;
  isLoadTested: boolean;
  /** Whether it is one of much work, and neither its subject, tests nor traffic set it apart. */
  isUnremarkable: boolean;
  /** Its traffic beside that of the busiest entry point, from 0 to 1. Null when no traces could have shown it. */
  busyness: number | null;
}

/** What a system is for, judged by where its source spends code, tests, documentation, monitoring and load tests. */
export class Purpose {
  readonly #centrality: Map<string, number>;
  readonly #loadTested: Set<string>;
  readonly #storeWrites: Map<string, Call>;
  /** The entry points that queue each job, by the key of its queue. */
  readonly #senders: Map<string, { entry: EntryPoint }[]>;
  readonly #exposed: Set<string>;
  readonly #critical: Set<string>;
  readonly #certainty: number;
  readonly #codeShareOf: (entry: EntryPoint) => number;
  readonly #mentionShareOf: (entry: EntryPoint) => number;
  readonly #busyness: (entry: EntryPoint) => number | null;
  readonly #standings = new Map<EntryPoint, Standing>();

  constructor(model: SystemModel) {
    const stores = new Set(model.nodes.filter(({ kind }) => isStoreKind(kind)).map(({ id }) => id));
    const writes = model.calls.filter(
      ({ to, effect }) => ["write", "publish"].includes(effect) && stores.has(to ?? ""),
    );
    this.#centrality = centralityOf(model);
    this.#loadTested = new Set(model.subjects.filter(({ isLoadTested }) => isLoadTested).map(({ key }) => key));
    this.#storeWrites = new Map(writes.map((call) => [call.id, call]));
    this.#senders = sendersIn(model);
    this.#exposed = exposedServices(model);
    this.#codeShareOf = codeSharesIn(model.entryPoints);
    this.#mentionShareOf = mentionSharesIn(model.entryPoints);
    this.#busyness = busynessIn(model.entryPoints);
    this.#critical = new Set(model.critical?.map(({ node, entryPoint }) => entryPoint ?? node));
    this.#certainty = Math.min(
      1,
      Math.max(0, Math.log(model.entryPoints.length / FEW_ENTRIES) / Math.log(MANY_ENTRIES / FEW_ENTRIES)),
    );
  }

  /** Whether it has so much work that only some of it can be what the system is for. */
  get isLarge(): boolean {
    return this.#certainty > 0.5;
  }

  standingOf(entry: EntryPoint): Standing {
    return remembered(this.#standings, entry, () => {
      const { centrality, phrase } = this.#subjectOf(entry);
      const traits = this.#traitsOf(entry);
      const code = this.#codeShareOf(entry);
      const mentioned = this.#mentionShareOf(entry);
      const forPurpose = ((0.5 + centrality) * (0.5 + code) * (1 + mentioned)) ** (3 * this.#certainty);
      const { isLarge } = this;
      const busyness = this.#busyness(entry);
      const forTraffic = busyness === null ? 1 : IDLE + (BUSIEST - IDLE) * Math.sqrt(busyness);
      const names = Object.keys(FACTORS) as (keyof typeof FACTORS)[];
      return {
        factor: names.reduce((product, name) => product * (traits[name] ? FACTORS[name] : 1), forPurpose * forTraffic),
        isCritical: this.#critical.has(entry.id) || (this.#critical.has(entry.node) && !isHealthCheck(entry)),
        isChore: traits.chore,
        isBackOffice: traits.backOffice,
        isView: traits.view,
        centralSubject: isLarge && centrality >= CENTRAL ? phrase.join(" ") : null,
        hasMuchCode: isLarge && code >= CENTRAL,
        isOftenNamed: isLarge && mentioned >= OFTEN,
        isLoadTested: traits.loadTested,
        isUnremarkable:
          this.#certainty > 0 && centrality < NOTABLE && mentioned < OFTEN && !traits.loadTested && !busyness,
        busyness,
      };
    });
  }

  /** In a large system, most calls of a route are shared by all, and its code has been counted, so they count for less. */
  weigh(entry: EntryPoint, work: number): number {
    return work ** (1 - 0.75 * this.#certainty) * this.standingOf(entry).factor;
  }

  isMarked(node: string): boolean {
    return this.#critical.has(node);
  }

  /** The other work that queues a job. */
  sendersOf({ kind, name }: EntryPoint): EntryPoint[] {
    const sends = kind === "consumer" ? this.#senders.get(queueKeyOf(name)) : undefined;
    return sends?.flatMap(({ entry }) => (entry.name === name ? [] : entry)) ?? [];
  }

  /** The most central of what its name ends with, what that belongs to, and the records that it writes or queues. */
  #subjectOf(entry: EntryPoint): { phrase: Phrase; centrality: number } {
    const [own = [], parent = []] = phrasesInEntry(entry);
    // Adding a member touches all that members may see, and is still only about members.
    const records = (own.length > 0 && isUniversal(own) ? [] : entry.reaches).flatMap(({ call }) => {
      const write = this.#storeWrites.get(call);
      return write ? [recordIn(write) ?? []] : [];
    });
    const weighed = (phrase: Phrase, share: number): { phrase: Phrase; centrality: number } => ({
      phrase,
      centrality: share * (this.#centrality.get(keyOfWords(phrase)) ?? 0),
    });
    // `/orders/place-order` is about orders themselves, where `/orders/{id}/notes` is about a part of them.
    const namesParent = keyOfWords(own.slice(-parent.length)) === keyOfWords(parent);
    const part = weighed(parent, SHARE_OF_PARENT);
    return [
      namesParent
        ? weighed(parent, 1)
        : { ...part, centrality: part.centrality + weighed(own, SHARE_OF_PART).centrality },
      // A phrase is about its last word, unless it is a job's name, which is a sentence.
      ...(entry.kind === "route" ? own.slice(-1) : own).map((word) => weighed([word], SHARE_OF_PARENT)),
      ...records.flatMap((record) => [weighed(record, SHARE_OF_RECORD), weighed(record.slice(0, 1), SHARE_OF_PARENT)]),
      { phrase: ["sign-in"], centrality: SIGNS_IN.test(wordsOf(entry).join(" ")) ? CENTRALITY_OF_SIGN_IN : 0 },
    ].reduce((best, other) => (other.centrality > best.centrality ? other : best), weighed(own, 1));
  }

  /** A job that only commands and chores queue, such as a backfill, is a chore whatever it is called. */
  #servesOnlyChores(entry: EntryPoint): boolean {
    const senders = this.sendersOf(entry);
    return senders.length > 0 && senders.every((sender) => isChore(sender) || this.#isQueuedByCommand(sender));
  }

  #isQueuedByCommand({ name }: EntryPoint): boolean {
    return this.#senders.get(queueKeyOf(name))?.every(({ entry }) => entry.kind === "command") ?? false;
  }

  #traitsOf(entry: EntryPoint): Record<keyof typeof FACTORS, boolean> {
    const route = parseRoute(entry.name);
    const method = route?.method ?? "";
    const words = wordsOf(entry);
    const says = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
    const phrases = phrasesInEntry(entry);
    const isRequest = entry.kind === "route" || entry.kind === "rpc";
    return {
      chore: isChore(entry) || this.#servesOnlyChores(entry),
      backOffice: BACK_OFFICE_FOLDER.test(entry.citation.file),
      removal: method === "DELETE" || says(REMOVING_WORD),
      side: (route !== null && isUpdate(route)) || says(SIDE_WORD),
      view: ["GET", "HEAD", "OPTIONS"].includes(method) || isNamedAsReading(entry),
      timer: entry.kind === "timer",
      hidden: this.#exposed.size > 0 && !this.#exposed.has(entry.node),
      loadTested:
        isRequest && phrases.length > 0 && phrases.every((phrase) => this.#loadTested.has(keyOfWords(phrase))),
    };
  }
}

/** `PUT /orders/{id}` changes a record that is there, where `PUT /packages` brings a new one. */
function isUpdate({ method, segments }: Route): boolean {
  if (method === "POST") return !isLiteral(segments.at(-1) ?? "root") && !segments.at(-1)?.includes("*");
  return method === "PATCH" || (method === "PUT" && !segments.every(isLiteral));
}

function wordsOf({ kind, name }: EntryPoint): string[] {
  return kind === "startup" ? [] : wordsIn(parseRoute(name)?.segments.filter(isLiteral).join(" ") ?? name);
}

/** `orders.list`, `OrderService.GetOrder`, `Query.orders`, and `/list-orders` where no method tells. */
function isNamedAsReading({ kind, name }: EntryPoint): boolean {
  const route = parseRoute(name);
  if (route) return route.method === null && VIEWING_WORD.test(wordsIn(route.segments.at(-1) ?? "")[0] ?? "");
  return kind === "rpc" && (name.startsWith("Query.") || VIEWING_WORD.test(ownWordsOf(name)[0] ?? ""));
}

function isChore(entry: EntryPoint): boolean {
  // Every job is internal.
  const words = wordsOf(entry).filter(
    (word) => word !== "internal" || (entry.kind !== "timer" && entry.kind !== "consumer"),
  );
  const isStatusPage = words.at(-1) === "status" && ["GET", ""].includes(parseRoute(entry.name)?.method ?? "");
  const isCheck = isHealthCheck(entry) && !isCatchAll(entry.name);
  return entry.kind === "command" || isStatusPage || isCheck || words.some((word) => CHORE_WORD.test(word));
}

function sendersIn({ calls, entryPoints }: SystemModel): Map<string, { entry: EntryPoint }[]> {
  const queues = new Map(
    calls.flatMap((call) => (call.effect === "publish" ? [[call.id, queueOf(call)] as const] : [])),
  );
  const sends = entryPoints.flatMap((entry) =>
    entry.reaches.flatMap(({ call }) => (queues.has(call) ? { entry, queue: queues.get(call) ?? "" } : [])),
  );
  return groupBy(sends, ({ queue }) => queue);
}

/** The services that people can reach, directly or through a proxy. Empty when none with code is known to be. */
function exposedServices({ workloads, calls, nodes }: SystemModel): Set<string> {
  const own = new Set(
    nodes.filter(({ kind, role }) => kind === "service" && role === "application").map(({ id }) => id),
  );
  const exposed = new Set(workloads.filter(({ node, exposed }) => exposed && own.has(node)).map(({ node }) => node));
  for (const { from, to, operation } of calls)
    if (to && exposed.has(from) && operation.startsWith("proxy ")) exposed.add(to);
  return exposed;
}
