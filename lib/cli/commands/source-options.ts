import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { Refusal } from "@/lib/model/errors";
import type { ScanProgress, SourceRequest } from "@/lib/model/source";
import type { SystemModel } from "@/lib/model/system-model";
import { collect, splitPair } from "../flags";
import { note } from "../output";

export interface SourceOptions {
  deployment?: string;
  branch?: string;
  subfolder?: string;
  cache?: string;
  traces?: string[];
  match?: string[];
}

export const SOURCE_HELP = "a folder, an https git URL, a .zip or .tar.gz, traces, or a file saved from scan --json";

export const CACHE_OPTION = [
  "--cache <dir>",
  "reuse earlier work kept in this folder, which comes to hold source",
] as const;

export function withSourceOptions(command: Command): Command {
  return command
    .option("--deployment <id>", "the deployment to make claims from, when the source has several")
    .option("--branch <name>", "the branch, tag or commit of a git URL")
    .option("--subfolder <path>", "the folder to read within a git URL")
    .option("--traces <file>", "traces, or output of kubectl get or az resource list; may be repeated", collect)
    .option("--match <name=component>", "the component that a traced or listed name is; may be repeated", collect)
    .addHelpText("after", "\nFor a private git URL, put a token in PREMORTEM_GIT_TOKEN. It is never stored.");
}

function noteEachStep(): (progress: ScanProgress) => void {
  let last = "";
  return ({ message }) => {
    if (message !== last) note(`${message}…`);
    last = message;
  };
}

/**
 * A scan is over before inlining repays the time that it takes to compile, and V8 would let the heap grow to four
 * times what is in use.
 */
function tuneEngine(): void {
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--heap-growing-percent=30");
}

function atRevision(request: SourceRequest, revision: string): SourceRequest {
  if (request.kind === "folder") return { ...request, revision };
  if (request.kind === "git") return { ...request, branch: revision };
  if (request.kind !== "archive" && request.kind !== "scan") return request;
  throw new Refusal(
    "bad-input",
    `${request.path} has no history to compare with. Give a folder in a git repository, or a git URL.`,
  );
}

export async function requestsFor(
  texts: readonly string[],
  { branch, subfolder }: SourceOptions,
): Promise<SourceRequest[]> {
  const { parseSourceArgument } = await import("@/lib/scan");
  const parsed = texts.map(parseSourceArgument);
  if ((branch ?? subfolder) !== undefined && !parsed.some(({ kind }) => kind === "git")) {
    throw new Refusal(
      "bad-input",
      "--branch and --subfolder are for git URLs. For part of a folder, give that part's path.",
    );
  }
  const token = process.env.PREMORTEM_GIT_TOKEN || undefined;
  const hosts = new Set(
    parsed.flatMap((request) => (request.kind === "git" ? [request.url.split("/")[2]?.split("@").at(-1)] : [])),
  );
  if (token && hosts.size > 1) {
    throw new Refusal(
      "bad-input",
      "PREMORTEM_GIT_TOKEN would be sent to more than one host. Clone the others yourself, and give their folders.",
    );
  }
  return parsed.map((request) => (request.kind === "git" ? { ...request, branch, subfolder, token } : request));
}

/** Scans the sources that a person typed, as they are or were at a git `revision`, with progress on standard error. */
export async function scanSources(
  texts: readonly string[],
  options: SourceOptions,
  revision?: string,
): Promise<SystemModel> {
  const { deployment, cache, traces = [], match = [] } = options;
  tuneEngine();
  const { scan } = await import("@/lib/scan");
  const requests = await requestsFor(texts, options);
  const recordings = traces.map((path) => ({ kind: "observed" as const, path }));
  const matches = match.map((pair) => splitPair(pair, "--match")).map(([name, node]) => ({ name, node }));
  const model = await scan(
    [...(revision === undefined ? requests : requests.map((one) => atRevision(one, revision))), ...recordings],
    {
      deployment,
      cacheFolder: cache,
      matches,
      onProgress: noteEachStep(),
    },
  );
  if (model.observed) (await import("@/lib/report/scan/observed")).warningsAbout(model.observed).forEach(note);
  return model;
}
