import { compact } from "@/lib/model/call-graph";
import { groupBy } from "@/lib/model/collections";
import type { TopologySnapshot } from "../../deployments/join/snapshot";
import { libraryRootsOf } from "../../evaluate/ecosystem";
import { Program } from "../../evaluate/program";
import { Protos } from "../../evaluate/protos";
import { LANGUAGES } from "../../languages";
import type { Language } from "../../languages/language";
import { ecosystemOf } from "../../libraries";
import { analyzeService, introduceService } from "../../link";
import { type Project, Projects } from "../../projects";
import { FileTree, type Footprint, type LoadableFile } from "../../sources/file-tree";
import { openStored, type StoredFile } from "./stored-file";

/** Languages that call each other, by the family's name. */
export const FAMILIES: ReadonlyMap<string, [Language, ...Language[]]> = groupBy(
  LANGUAGES,
  ({ family, id }) => family ?? id,
);

/** What all services are analysed among. Plain data, sent to each worker once. */
export interface Source {
  files: readonly LoadableFile[];
  projects: readonly Project[];
  /** By family. */
  code: Map<string, StoredFile[]>;
  /** Whether results will be cached, and so must say exactly what they rest on. */
  isTraced: boolean;
}

export interface ServiceTask {
  step: "introduce" | "analyze";
  name: string;
  family: string;
  paths: string[];
  sharedPaths: string[];
  topology: TopologySnapshot;
  servers: [rpcService: string, node: string][] | null;
}

export interface ServiceOutcome {
  /** As JSON: an introduction, or the service's facts in their compact form. */
  result: string;
  footprint: Footprint;
  /** The lowered files whose bodies were looked at. */
  codeRead: string[];
}

/** One family's program. What it remembers serves later services too, so each rests on all that it has read. */
interface Session {
  family: string;
  tree: FileTree;
  projects: Projects;
  protos: Protos;
  program: Program;
  codeRead: Set<string>;
}

/** Runs tasks one after another, in a worker or in the main thread. */
export class ServiceRunner {
  private session: Session | null = null;

  constructor(private readonly source: Source) {}

  run({ step, name, family, paths, sharedPaths, topology, servers }: ServiceTask): ServiceOutcome {
    const { tree, projects, protos, program, codeRead } = this.sessionFor(family);
    const own = new Set(paths);
    const files = program.files.filter(({ path }) => own.has(path));
    const service = { name, files, sharedPaths, program, tree, projects, protos, topology };
    const facts = step === "analyze" ? analyzeService(service, servers && new Map(servers)) : null;
    const result = step === "introduce" ? introduceService(service) : facts && compact(facts);
    return { result: JSON.stringify(result), footprint: tree.footprint(), codeRead: [...codeRead] };
  }

  /** For the cache, a service starts afresh, so that it does not come to rest on the code of the one before it. */
  private sessionFor(family: string): Session {
    const { session, source } = this;
    const hasReadAll = session?.codeRead.size === source.code.get(family)?.length;
    if (session?.family === family && (!source.isTraced || hasReadAll)) return session;
    return (this.session = this.open(family));
  }

  private open(family: string): Session {
    const { files, code, isTraced } = this.source;
    const languages = FAMILIES.get(family);
    if (!languages) throw new Error(`There is no family of languages called ${family}.`);
    const tree = new FileTree(files, isTraced);
    const projects = new Projects(this.source.projects);
    const ecosystem = ecosystemOf(languages);
    const codeRead = new Set<string>();
    const parsed = (code.get(family) ?? []).map((file) => openStored(file, (path) => codeRead.add(path)));
    const context = { tree, projects, libraryRoots: libraryRootsOf(ecosystem) };
    const program = new Program(
      languages,
      languages[0].complete?.(parsed, context) ?? parsed,
      ecosystem,
      projects,
      tree,
    );
    return { family, tree, projects, protos: new Protos(tree), program, codeRead };
  }
}
