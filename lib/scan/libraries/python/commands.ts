import { relative } from "node:path/posix";
import { remembered } from "@/lib/model/collections";
import { partOf } from "../../deployments/part-played";
import type { Analysis } from "../../evaluate/analysis";
import type { FileIr } from "../../ir/nodes";
import { perService } from "../common/service";
import { siblingsOf } from "../common/shared-folder";

/** What a service's command starts. A `server` is also what a command that says nothing is taken for. */
export interface Process {
  role: "server" | "worker" | "scheduler" | "script";
  /** The files that it names. */
  starts: FileIr[];
}

const SERVER =
  /\b(?:gunicorn|uvicorn|hypercorn|daphne|uwsgi|granian|waitress|runserver|(?:flask|fastapi)\b.* (?:run|dev)\b)/;
const WORKER = /(?:celery|\brq|taskiq).*worker|(?:\b|run)(?:dramatiq\b|_?huey)|\barq\b/;
const SCHEDULER = /celery.*(?:beat|flower)/;
const STARTED = /([\w./-]+)\.py\b|\s-m +([\w.]+)|\s["']?([a-z_][\w.]*):[a-z_]/g;

/** What the paths of a service's files start with. */
export function folderOf(service: string, { deployedNodes }: Analysis): string {
  const folder = relative("/", `/${deployedNodes.get(service)?.folder ?? ""}`);
  return folder && `${folder}/`;
}

/** Only where the folder has one Dockerfile is it certain which a service is built from. */
function imageCommand(folder: string, tree: Analysis["tree"]): string {
  const own = tree.files.filter(({ path }) => path.startsWith(folder) && /dockerfile[^/]*$/i.test(path));
  const text = (own.length === 1 && own[0] && tree.read(own[0].path)) || "";
  const lastOf = (keyword: string): string => text.match(new RegExp(`^${keyword} .*`, "gm"))?.at(-1) ?? "";
  return `${lastOf("ENTRYPOINT")} ${lastOf("CMD")}`.replace(/ENTRYPOINT|CMD|["[\],]/g, " ");
}

/** A service's command, followed by the shell scripts that it runs. */
export function commandOf(service: string, analysis: Analysis): string {
  const { topology, tree } = analysis;
  const command = topology.workloads.find(({ node, command: words }) => node === service && words.length > 0)?.command;
  const folder = folderOf(service, analysis);
  const text = command?.join(" ") ?? imageCommand(folder, tree);
  const scripts = (text.match(/[\w.-]+\.sh\b/g) ?? []).flatMap((name) =>
    tree.files.filter(({ path }) => path.startsWith(folder) && `/${path}`.endsWith(`/${name}`)),
  );
  const lines = scripts.length === 1 ? scripts.map(({ path }) => tree.read(path)?.replace(/^\s*#.*/gm, "")) : [];
  return [text, ...lines].join("\n");
}

function filesNamedIn(command: string, files: readonly FileIr[]): FileIr[] {
  const paths = [...command.matchAll(STARTED)].map(([, script, run, served]) =>
    script ? script.replace(/^\.?\//, "") : (run ?? served ?? "").replaceAll(".", "/"),
  );
  const tasks = [...command.matchAll(/manage\.py +(\w+)/g)].map(([, name]) => `management/commands/${name}`);
  return [...paths, ...tasks].flatMap((wanted) => {
    const fits = ({ path }: FileIr): boolean => {
      const stem = `/${path.replace(/(?:\/__(?:main|init)__)?\.py$/, "")}`;
      return stem.endsWith(`/${wanted}`);
    };
    const found = files.filter(fits);
    const depth = Math.min(...found.map(({ path }) => path.split("/").length));
    return found.filter(({ path }) => path.split("/").length === depth);
  });
}

const processes = perService(() => new Map<string, Process>());

export function processOf(service: string, analysis: Analysis): Process {
  return remembered(processes(analysis), service, () => findProcess(service, analysis));
}

function findProcess(service: string, analysis: Analysis): Process {
  const command = commandOf(service, analysis);
  const folder = folderOf(service, analysis);
  const files = analysis.modules.program.files.filter(({ path }) => path.startsWith(folder));
  const starts = filesNamedIn(command, files);
  if (SERVER.test(command)) return { role: "server", starts };
  if (WORKER.test(command)) return { role: "worker", starts };
  if (SCHEDULER.test(command)) return { role: "scheduler", starts };
  if (starts.length > 0) return { role: "script", starts };
  // An image of its own, or a script outside the source, leaves only the service's name to go by.
  if (/beat$|flower$/.test(service)) return { role: "scheduler", starts };
  if (/celery|worker/.test(service)) return { role: "worker", starts };
  return { role: backgroundRoleOf(service, analysis) ?? "server", starts };
}

/** An image that plays several roles is told which by a word, which counts where another service runs the same code. */
function backgroundRoleOf(service: string, { topology, deployedNodes }: Analysis): Process["role"] | null {
  if (siblingsOf({ service, deployedNodes }).length === 0) return null;
  const part = partOf(topology.workloads.find(({ node }) => node === service));
  return part === "scheduled" ? "scheduler" : part;
}

/** Whether it is this service that runs the background tasks which its code defines. */
export function runsTasks(analysis: Analysis): boolean {
  if (processOf(analysis.service, analysis).role === "worker") return true;
  return !siblingsOf(analysis).some((sibling) => processOf(sibling, analysis).role === "worker");
}
