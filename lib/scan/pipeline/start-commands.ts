import { basename, dirname, join } from "node:path/posix";
import type { Parser } from "web-tree-sitter";
import type { Citation } from "@/lib/model/citation";
import { uniqueBy } from "@/lib/model/collections";
import type { Trait, TraitKind } from "@/lib/model/trait";
import type { Entry } from "../deployments/join/entry";
import type { JoinedTopology } from "../deployments/join/topology";
import { parserFor } from "../languages/grammars";
import type { SourceTree } from "../sources/source-tree";
import { parseShell, type ShellCommand } from "./shell-scripts";

const SHELL = /^(ba|da|a)?sh$/;
/** Programs that run the rest of their command line. */
const LAUNCHER = /^(exec|env|tini(-static)?|dumb-init|--?\w*)$/;
/** These signal the whole process group, so a shell between them and the program does no harm. */
const SIGNALS_GROUP = /dumb-init|tini\S* (-\w+ )*-\w*g/;
const ENDS_BY_ITSELF = /^(wait|exit|echo|printf|true|false|sleep|tail|cd|set|export|kill|rm|:)$/;
/** The official images that are built on Debian or Ubuntu. Their `sh` stays beside a `-c` command, where others give way to it. */
const DASH_IMAGE =
  /^(?!.*(alpine|ubi|azurelinux|mariner))(.*\/)?(debian|ubuntu|node|python|ruby|golang|php|eclipse-temurin|aspnet|runtime)(:|@|$)/;
const MIGRATES =
  /\b(prisma (migrate deploy|db push)|manage\.py migrate|alembic upgrade|flask db upgrade|db:(migrate|prepare)|migrate:latest|migrations?:run|drizzle-kit (migrate|push)|flyway migrate|liquibase update|artisan migrate|ef database update)\b/;

interface Start {
  words: string[];
  citation: Citation;
}

/** What a container's start does, through the shells and scripts on the way to its program. */
class StartReader {
  readonly found: { kind: TraitKind; subject: string; citation: Citation }[] = [];
  readonly #visited = new Set<string>();

  constructor(
    private readonly parser: Parser,
    private readonly tree: SourceTree,
    private readonly service: Entry,
  ) {}

  /** `hasSignal` is whether the stop signal gets this far, and depends on being passed on. */
  follow({ words, citation }: Start, hasSignal: boolean): void {
    const needsPassing = hasSignal && !SIGNALS_GROUP.test(words.join(" "));
    const [program = "", ...given] = words.slice(
      Math.max(
        words.findIndex((word) => !LAUNCHER.test(basename(word))),
        0,
      ),
    );
    const isShell = SHELL.test(basename(program));
    const inline = isShell ? given[given.findIndex((word) => /^-\w*c$/.test(word)) + 1] : undefined;
    if (inline !== undefined && inline !== given[0]) {
      const staysBeside = basename(program) === "sh" && DASH_IMAGE.test(this.service.dockerfile?.baseImage ?? "");
      return this.#read(inline, () => citation, [], { hasSignal: needsPassing, staysBeside });
    }
    const [name = "", ...operands] = isShell ? given.filter((word) => !word.startsWith("-")) : [program, ...given];
    const file = this.#scriptNamed(name);
    if (!file || this.#visited.has(file)) return;
    this.#visited.add(file);
    this.#read(this.tree.read(file) ?? "", (line) => ({ file, line }), operands, {
      hasSignal: needsPassing,
      staysBeside: true,
    });
  }

  #read(
    text: string,
    citationAt: (line: number) => Citation,
    operands: string[],
    shell: { hasSignal: boolean; staysBeside: boolean },
  ): void {
    const { commands, last } = parseShell(this.parser, text, operands);
    const isLast = (command: ShellCommand): boolean => last.some(({ words }) => words.join() === command.words.join());
    for (const command of commands.filter((each) => !each.isOptIn && !isLast(each))) {
      const subject = MIGRATES.exec(command.words.join(" "))?.[0];
      if (subject) this.found.push({ kind: "startup-migration", subject, citation: citationAt(command.line) });
      else this.follow({ words: command.words, citation: citationAt(command.line) }, false);
    }
    const isExposed = shell.hasSignal && !/^\s*trap\s/m.test(text);
    for (const { words: written, line } of last) {
      const words = written.flatMap((word) => (/^\$\{?[@*]\}?$/.test(word) ? operands : word));
      const [[program = ""], citation] = [words, citationAt(line)];
      const isChild = shell.staysBeside && program !== "exec";
      // A shell function may end with an `exec` of its own.
      const isProgram = program !== "" && !ENDS_BY_ITSELF.test(program) && !text.includes(`${program}()`);
      if (isExposed && isChild && isProgram)
        this.found.push({ kind: "undelivered-signal", subject: program, citation });
      this.follow({ words, citation }, isExposed && !isChild);
    }
  }

  /** An image's paths are not the source's, so a script is known by its name, and by being nearest to the Dockerfile. */
  #scriptNamed(path: string): string | undefined {
    if (!/\.(ba)?sh$|entrypoint$/.test(path)) return undefined;
    const { dockerfile, folder } = this.service;
    const named = this.tree.files.map((file) => file.path).filter((file) => basename(file) === basename(path));
    const copied = named.filter((file) =>
      dockerfile?.copied.some((source) => `/${file}`.endsWith(source.replace(/^\.?\/?/, "/"))),
    );
    const inCopiedFolder = named.filter((file) =>
      dockerfile?.copied.some((source) => `/${file}`.endsWith(join("/", source, basename(file)))),
    );
    const beside = named.filter((file) => dockerfile && dirname(file) === dirname(dockerfile.path));
    const own = named.filter((file) => file.startsWith(`${folder}/`));
    return [beside, copied, inCopiedFolder, own, named].find((files) => files.length === 1)?.[0];
  }
}

/** A workload's command takes the place of the image's. */
function startOf({ members: [member], dockerfile }: Entry): Start | undefined {
  const { ENTRYPOINT: entryPoint, CMD: command } = dockerfile?.starts ?? {};
  const workload = member?.component.workload;
  if (workload && workload.command.length > 0) {
    const [only = "", another] = workload.command;
    // Compose splits a command that is one string.
    const words = another === undefined ? (only.match(/"[^"]*"|'[^']*'|\S+/g) ?? []) : workload.command;
    return { words: words.map((word) => word.replace(/^(["'])(.*)\1$/s, "$2")), citation: workload.citation };
  }
  const citation = (entryPoint ?? command)?.citation;
  return citation && { words: [...(entryPoint?.words ?? []), ...(command?.words ?? [])], citation };
}

/** The migrations that each service's container runs as it starts, and the shells that keep the stop signal from it. */
export async function readStartCommands(tree: SourceTree, topology: JoinedTopology): Promise<Trait[]> {
  const traits: Trait[] = [];
  for (const service of topology.registry.entries.filter(({ folder, support }) => folder !== null && !support)) {
    const start = startOf(service);
    if (!start?.words.some((word) => /sh$|entrypoint$/.test(word))) continue;
    const reader = new StartReader(await parserFor("bash"), tree, service);
    reader.follow(start, !SIGNALS_GROUP.test(service.dockerfile?.starts.ENTRYPOINT?.words.join(" ") ?? ""));
    for (const { kind, subject, citation } of uniqueBy(reader.found, (each) => each.kind))
      traits.push({
        kind,
        node: service.id,
        function: null,
        subject,
        calls: [],
        entryPoints: [],
        citations: [citation],
      });
  }
  return traits;
}
