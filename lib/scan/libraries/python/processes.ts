import type { Citation } from "@/lib/model/citation";
import { basename } from "node:path/posix";
import type { Analysis } from "../../evaluate/analysis";
import type { ClientLibrary } from "../../evaluate/library";
import { UNKNOWN } from "../../evaluate/values";
import type { FileIr } from "../../ir/nodes";
import { dottedName, someNode } from "../../ir/walk";
import type { Framework } from "../../evaluate/framework";
import type { Activation, Trigger } from "../../evaluate/machine";
import { TOP_LEVEL } from "../../evaluate/program";
import { siblingsOf } from "../common/shared-folder";
import { folderOf, processOf, runsTasks, type Process } from "./commands";

const WEB_FRAMEWORK = /^(?:flask|fastapi|starlette|sanic|quart|falcon|tornado|rest_framework|django\.(?:urls|http))/;
const TASK_QUEUE = /^(?:celery|rq|dramatiq|huey|taskiq|arq)\b/;
const LAUNCHER = /\.(?:sh|conf|ini|ya?ml)$|(?:Dockerfile|Procfile|cron)[^/]*$/;
const TOOLS_FOLDER = /(?:^|\/)(?:bin|scripts|tools)\/[^/]+$/;
const LISTENS = /(?:^|\.)(?:\w*app\w*\.run|uvicorn\.run|socketio\.run|run_app|serve_forever|waitress\.serve)$/;

/** The entry points that only a task queue's worker runs. */
export const backgroundTasks = new WeakSet<Trigger>();

/** A task queue's worker and scheduler reach its broker with no call in the source. */
export function connectWorker({ target, protocol, name }: ClientLibrary, citation: Citation, analysis: Analysis): void {
  const { role } = processOf(analysis.service, analysis);
  if (role !== "worker" && role !== "scheduler") return;
  const [operation, effect] =
    role === "worker" ? (["consume jobs", "consume"] as const) : (["connect", "connect"] as const);

  analysis.emit("call", { target, protocol, library: name, operation, effect, citation, address: UNKNOWN });
}

function importClosure(starts: readonly FileIr[], { modules: { program } }: Analysis): Set<FileIr> {
  const found = new Set(starts);
  for (const file of found) {
    for (const { module: source, member } of file.imports) {
      const submodule = member ? [`${source}${source.endsWith(".") ? "" : "."}${member}`] : [];
      for (const imported of [source, ...submodule].flatMap((name) => program.resolve(name, file))) found.add(imported);
    }
  }
  return found;
}

/** Django and Celery load modules by name, so the files that use them stand for what they would load. */
function filesLoadedBy({ role, starts }: Process, analysis: Analysis): Set<FileIr> {
  const isNamedInFull = starts.length > 0 && !starts.some(({ path }) => /(?:manage|[aw]sgi)\.py$/.test(path));
  if (role === "script" || (role === "server" && isNamedInFull)) return importClosure(starts, analysis);
  const library = role === "server" ? WEB_FRAMEWORK : TASK_QUEUE;
  const users = analysis.files.filter(({ imports }) => imports.some(({ module }) => library.test(module)));
  return importClosure([...starts, ...users], analysis);
}

function listens({ role, starts }: Process): boolean {
  const body = starts.flatMap((file) => file.body);
  return role === "server" || someNode(body, (node) => node.kind === "call" && LISTENS.test(dottedName(node.callee)));
}

function isProgram({ body }: FileIr): boolean {
  const tests = body.flatMap((statement) => (statement.kind === "branch" ? (statement.arms[0]?.condition ?? []) : []));
  return someNode(tests, (node) => node.kind === "name" && node.name === "__name__");
}

/** Programs beside the one that the service starts, which no code, shell script or manifest names: a test client. */
function scriptsRunByHand({ starts }: Process, analysis: Analysis): Set<string> {
  const { files, tree, service } = analysis;
  // Where the command names no file, any program may be the service, but for those that are kept as tools.
  const programs = files.filter((file) => (starts.length > 0 || TOOLS_FOLDER.test(file.path)) && isProgram(file));
  const loaded = importClosure([...starts, ...files.filter((file) => !programs.includes(file))], analysis);
  const unloaded = programs.filter((file) => !loaded.has(file));
  const folder = folderOf(service, analysis);
  const launchers =
    unloaded.length > 0 ? tree.files.filter(({ path }) => path.startsWith(folder) && LAUNCHER.test(path)) : [];
  const texts = launchers.map(({ path }) => tree.read(path)?.replace(/^(?:COPY|ADD) .*/gm, "") ?? "");
  const commands = [...texts, ...analysis.topology.workloads.map(({ command }) => command.join(" "))].join("\n");
  return new Set(unloaded.map(({ path }) => path).filter((path) => !commands.includes(basename(path, ".py"))));
}

/** Tells apart what each of several services runs, when they are built from one folder and differ in their command. */
function ownerTest(analysis: Analysis): (root: Trigger | Activation) => boolean {
  const siblings = siblingsOf(analysis).map((sibling) => processOf(sibling, analysis));
  const own = processOf(analysis.service, analysis);
  const idle = scriptsRunByHand(own, analysis);
  if (siblings.length === 0) return (root) => !idle.has("kind" in root ? root.citation.file : root.function.file.path);
  const loaded = filesLoadedBy(own, analysis);
  if (loaded.size === 0) return () => true;
  const pathsOf = (processes: Process[]): Set<string> =>
    new Set(processes.flatMap((other) => [...filesLoadedBy(other, analysis)].map(({ path }) => path)));
  const [here, elsewhere, served] = [pathsOf([own]), pathsOf(siblings), pathsOf(siblings.filter(listens))];
  const [isServer, hasTasks] = [listens(own), runsTasks(analysis)];
  const isLoaded = (path: string): boolean => here.has(path) || (isServer && !elsewhere.has(path) && !idle.has(path));
  return (root) => {
    if ("kind" in root) {
      if (backgroundTasks.has(root)) return hasTasks && (own.role === "worker" || isServer);
      return isLoaded(root.citation.file) && (isServer || root.kind !== "route");
    }
    const { name, file } = root.function;
    if (name === TOP_LEVEL || isServer) return isLoaded(file.path);
    return own.starts.includes(file) || (own.role !== "scheduler" && here.has(file.path) && !served.has(file.path));
  };
}

export const processes: Framework = (analysis) => {
  let isOwn: ReturnType<typeof ownerTest> | undefined;
  return {
    // Importing a module runs it, and many are imported only for the routes or tasks that they register.
    discover() {
      for (const file of importClosure(analysis.files, analysis)) analysis.modules.run(file);
    },
    disowns: (root) => !(isOwn ??= ownerTest(analysis))(root),
  };
};
