import { remembered } from "@/lib/model/collections";
import type { Citation } from "@/lib/model/citation";
import { BUDGETS } from "../budgets";
import { keyOf } from "./argument-key";
import { configures } from "./client-changes";
import type { ClientLibrary, PolicyLibrary } from "./library";
import type { GapLedger } from "../gaps";
import type { TypeName } from "../ir/nodes";
import type { Protos } from "./protos";
import { select } from "./select";
import { UNKNOWN, type ArgumentValue, type Handle, type Value } from "./values";
import { isNamed } from "./names";

const BUILDS_CLIENT =
  /^(?:[cC]onnect|Dial|ws$|register$)|(?:[cC]lient|Store|Connection|Pool|Producer|Consumer|Publisher|Subscriber|Broker|Socket)$/;

/** What `Handles` needs of the machine. */
interface Host {
  readonly hooks: readonly { values?: Record<string, Value> }[];
  readonly ruledOutBy: Citation | null;
  readonly protos: Protos;
  readonly gaps: GapLedger;
  nextId(): number;
}

/** Makes the values that stand for library code, and recognises which library each belongs to. */
export class Handles {
  private readonly roots = new Map<string, Handle>();
  private readonly clients = new Map<string, ClientLibrary>();
  private readonly clientsByName = new Map<string, ClientLibrary>();
  private readonly policies = new Map<string, PolicyLibrary>();
  private readonly built = new Map<ClientLibrary, Handle[]>();
  private readonly builds = new Set<string>();
  private knownValues: Map<string, Value> | null = null;
  readonly grpc: ClientLibrary | null;
  /** Calls into libraries that are not known, whose names say that they build a client. */
  readonly unknownClients: Handle[] = [];

  constructor(
    private readonly machine: Host,
    readonly libraries: readonly ClientLibrary[],
    policies: readonly PolicyLibrary[],
  ) {
    for (const client of libraries) for (const root of client.roots) this.clients.set(root, client);
    for (const [root, client] of this.clients) if (root.startsWith("*.")) this.clientsByName.set(root.slice(2), client);
    for (const policy of policies) for (const root of policy.roots) this.policies.set(root, policy);
    this.grpc = libraries.find(({ protocol, target }) => protocol === "grpc" && !target) ?? null;
  }

  /** An imported library, or a name that nothing in the source defines. */
  root(path: string): Handle {
    let root = this.roots.get(path);
    if (!root) {
      root = this.create(null, path.slice(path.search(/[^./]*$/)), path);
      for (const { index } of path.matchAll(/[./]|$/g)) this.recognise(root, path.slice(0, index));
      this.roots.set(path, root);
    }
    return root;
  }

  /** The value that a framework gives this path, or else the handle itself. */
  valueOf(handle: Handle): Value {
    this.knownValues ??= new Map(this.machine.hooks.flatMap(({ values }) => Object.entries(values ?? {})));
    return this.knownValues.get(handle.path) ?? handle;
  }

  /** Whether some library or framework knows this exact path. */
  knows(path: string): boolean {
    return this.clients.has(path) || this.policies.has(path);
  }

  member(parent: Handle, name: string): Value {
    if (parent.depth > BUDGETS.libraryChain.limit) {
      if (parent.library && !parent.resultOf && parent.call)
        this.machine.gaps.spend("libraryChain", parent.call.citation);
      return UNKNOWN;
    }
    let member = parent.members?.get(name);
    if (!member) {
      const handle = this.create(parent, name, `${parent.path}.${name}`);
      if (!parent.resultOf) this.recognise(handle, handle.path);
      member = parent.depth < 3 ? this.valueOf(handle) : handle;
      (parent.members ??= new Map()).set(name, member);
    }
    return member;
  }

  call(callee: Handle, values: ArgumentValue[], citation: Citation, typeArguments: TypeName[] = []): Handle {
    const handle = this.create(callee, callee.name, callee.path);
    handle.ruledOutBy ??= this.machine.ruledOutBy;
    handle.call = { arguments: values, typeArguments, citation };
    return handle;
  }

  /** An instance of a library's type, of which nothing else is known. */
  declared(type: Handle): Handle {
    const known = type.members?.get("");
    if (known?.kind === "handle") return known;
    const instance = this.derive(type);
    instance.declared = true;
    (type.members ??= new Map()).set("", instance);
    return instance;
  }

  /** A handle that stands for the same thing, and can be changed without changing the first. */
  derive(handle: Handle): Handle {
    return this.create(handle, handle.name, handle.path);
  }

  attach(target: Handle, change: Handle): void {
    target.attachments ??= [];
    if (
      target.attachments.length < BUDGETS.clientChanges.limit &&
      target !== change &&
      !target.attachments.includes(change)
    )
      target.attachments.push(change);
  }

  /** Notes a call that builds a client, for the clients that are known only by their type. */
  noteBuilt(handle: Handle): void {
    const { library, call } = handle;
    if (handle.declared || handle.resultOf || (!library && !BUILDS_CLIENT.test(handle.name))) return;
    if (library?.builtBy && !isNamed(library.builtBy, handle.path)) return;
    if (library && !configures(handle, library, this.builtWith(library).length)) return;
    const given = call?.arguments.map(({ value }) => keyOf(value));
    const key = `${call?.citation.file}:${call?.citation.line} ${handle.path} ${handle.ruledOutBy !== null} ${given}`;
    // Evaluating one line again, with the same arguments, builds nothing new.
    if (this.builds.has(key)) return;
    this.builds.add(key);
    const kept = library ? remembered(this.built, library, () => []) : this.unknownClients;
    const budget = library ? "clients" : "unknownClients";
    if (kept.length < BUDGETS[budget].limit) kept.push(handle);
    else if (call && (!library || this.isAddressed(handle))) this.machine.gaps.spend(budget, call.citation);
  }

  /** Whether this call itself gives a client its address, as opposed to building a query on one. */
  private isAddressed(handle: Handle): boolean {
    return select(handle, handle.library?.address ?? [], [handle]) !== undefined;
  }

  allBuilt(): Handle[] {
    return [...this.built.values()].flat();
  }

  builtWith(library: ClientLibrary): readonly Handle[] {
    return this.built.get(library) ?? [];
  }

  private recognise(handle: Handle, path: string): void {
    handle.library = this.clients.get(path) ?? this.clientsByName.get(handle.name) ?? handle.library;
    handle.policy = this.policies.get(path) ?? handle.policy;
    const service = this.machine.protos.serviceOfStub(handle.name, handle.library?.protocol === "grpc");
    if (service && this.grpc && !handle.rpcService) {
      handle.rpcService = service;
      if (handle.library?.protocol !== "grpc") handle.library = this.grpc;
    }
  }

  private create(parent: Handle | null, name: string, path: string): Handle {
    return {
      kind: "handle",
      id: this.machine.nextId(),
      path,
      name,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      call: null,
      library: parent?.library ?? null,
      policy: parent?.policy ?? null,
      rpcService: parent?.rpcService ?? null,
      declared: parent?.declared ?? false,
      resultOf: parent?.resultOf ?? null,
      ruledOutBy: parent?.ruledOutBy ?? null,
      attachments: undefined,
      protections: undefined,
      members: undefined,
      onlyOn: undefined,
    };
  }
}
