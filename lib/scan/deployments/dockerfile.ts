import { DockerfileParser, type Instruction, type JSONInstruction, type PropertyInstruction } from "dockerfile-ast";
import type { Citation } from "@/lib/model/citation";
import { Value } from "../documents/value";
import { type Technology, technologyOfImage } from "./catalog/technologies";
import { interpolate, type Lookup } from "./variables";
import type { Files } from "../documents/files";

export const DOCKERFILE_NAME =
  /^((Dockerfile|Containerfile)([.-](?!.*(dockerignore|md)$)[\w.-]+)?|[\w.-]+\.dockerfile)$/i;

/** The image that a Dockerfile's last stage makes. */
export interface Dockerfile {
  path: string;
  baseImage: string | null;
  environment: Map<string, Value>;
  ports: number[];
  command: string[];
  /** The `ENTRYPOINT` and `CMD` as the runtime gets them, which for the shell form is after `sh -c`. */
  starts: Partial<Record<"ENTRYPOINT" | "CMD", { words: string[]; citation: Citation }>>;
  healthcheck: Value | null;
  /** What any stage copies in, relative to the build context. */
  copied: string[];
  /** The words of the instructions that build and start the program, which name what is built. */
  words: string[];
}

type Stage = Pick<Dockerfile, "baseImage" | "environment" | "ports" | "command" | "starts" | "healthcheck">;

export function readDockerfile(files: Files, path: string): Dockerfile | null {
  return files.parsed(path, "dockerfile", (text) => parse(text, path));
}

/** The product that an image runs: the one it is based on, or the web server that it starts. */
export function productOf(dockerfile: Dockerfile | null): Technology | null {
  const started = /^(nginx|httpd|caddy)$/.exec(dockerfile?.command[0] ?? "")?.[0];
  return technologyOfImage(started ?? dockerfile?.baseImage ?? null);
}

function parse(text: string, path: string): Dockerfile {
  const stages = new Map<string, Stage>();
  const buildArguments = new Map<string, string>();
  const copied: string[] = [];
  const words: string[] = [];
  let stage = startStage(null);
  const lookup: Lookup = (name) => stage.environment.get(name)?.text ?? buildArguments.get(name);

  for (const instruction of DockerfileParser.parse(text).getInstructions()) {
    const keyword = instruction.getKeyword();
    const citation = { file: path, line: instruction.getRange().start.line + 1 };
    const content = interpolate(instruction.getArgumentsContent()?.replace(/\\\s*\n/g, " ") ?? "", lookup);
    const all = content.split(/[\s,"'[\]]+/).filter(Boolean);
    const operands = all.filter((word) => !word.startsWith("--"));
    if (keyword === "FROM") {
      const [image = "", , alias] = operands;
      const parent = stages.get(image.toLowerCase());
      stage = parent
        ? { ...parent, environment: new Map(parent.environment), ports: [...parent.ports] }
        : startStage(image);
      if (alias) stages.set(alias.toLowerCase(), stage);
    } else if (keyword === "ARG" || keyword === "ENV") {
      for (const { name, value, line } of assignmentsOf(instruction)) {
        if (keyword === "ARG") buildArguments.set(name, interpolate(value, lookup));
        else stage.environment.set(name, new Value(interpolate(value, lookup), { file: path, line }));
      }
    } else if (keyword === "EXPOSE")
      stage.ports.push(...operands.map((port) => parseInt(port, 10)).filter(Number.isInteger));
    else if (keyword === "HEALTHCHECK")
      stage.healthcheck = /^none$/i.test(content) ? null : new Value(content, citation);
    else if (keyword === "ENTRYPOINT") stage.command = all;
    else if (keyword === "CMD") stage.command = [...stage.command, ...all];
    else if (/^(COPY|ADD)$/.test(keyword) && !/--from=/.test(instruction.getTextContent()))
      copied.push(...operands.slice(0, -1));
    if (keyword === "ENTRYPOINT" || keyword === "CMD")
      stage.starts = { ...stage.starts, [keyword]: { words: startWordsOf(instruction, content), citation } };
    if (/^(RUN|CMD|ENTRYPOINT|WORKDIR|COPY|ADD)$/.test(keyword)) words.push(...all);
  }
  return { path, ...stage, copied, words };
}

function startWordsOf(instruction: Instruction, content: string): string[] {
  const listed = (instruction as JSONInstruction).getJSONStrings();
  return listed.length > 0 ? listed.map((word) => word.getValue().slice(1, -1)) : ["sh", "-c", content];
}

function startStage(baseImage: string | null): Stage {
  return { baseImage, environment: new Map(), ports: [], command: [], starts: {}, healthcheck: null };
}

function assignmentsOf(instruction: Instruction): { name: string; value: string; line: number }[] {
  const { getProperties } = instruction as Partial<PropertyInstruction>;
  return (getProperties?.call(instruction) ?? []).flatMap((property) => {
    const value = property.getValue();
    return value === null ? [] : [{ name: property.getName(), value, line: property.getRange().start.line + 1 }];
  });
}
