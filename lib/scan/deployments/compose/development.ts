import type { Deployment } from "@/lib/model/deployment";
import type { Files } from "../../documents/files";
import { isWithin, nameOf } from "../../documents/paths";
import type { Value } from "../../documents/value";
import { holdsManifest } from "../../projects/ecosystems";
import { isSupportName } from "../catalog/names";
import { canHoldCode, isEmulator, technologyOfImage } from "../catalog/technologies";
import type { Component } from "../reader";

type Development = NonNullable<Deployment["development"]>;

const DISCLAIMER =
  /\b(development|testing|dev)( \w+){0,3} only\b|\bonly( \w+){0,2} for (local )?(development|testing)\b|\b(not|never)( (be|use|used|meant|intended|suitable|ready|recommended|this|it|file))* (for|in) (use in )?(a )?production\b/i;
const DEVELOPMENT_COMMAND =
  /\b(npm|yarn|pnpm|bun|mise|make|next|fastapi|nuxt|vite)( run)? (start:)?dev\b|\b(nodemon|runserver|ts-node-dev|webpack-dev-server|dotnet watch|ng serve|bootRun|spring-boot:run|sleep infinity)\b|\s--(reload|dev)(\s|$)/;
const MODE_SETTING = /^(NODE|RAILS|RACK|FLASK|APP|MIX|ASPNETCORE|DOTNET)_ENV(IRONMENT)?$/;
const DEVELOPMENT_WORD = /(^|[._-])(dev|development|debug|local)([._-]|$)/i;

/** Whether the service runs the working copy, and not what was built into its image. */
function mountsItsSource({ build, mountedFolders, workload }: Component, files: Files): boolean {
  const isSource = (folder: string): boolean =>
    holdsManifest(folder, files) || (build !== null && isWithin(folder, build.context) && nameOf(folder) === "src");
  const isWritable = workload.volumes.some(({ kind }) => kind === "host");
  return isWritable && mountedFolders.some(isSource);
}

function signIn(component: Component, service: Value, files: Files): string | undefined {
  const { name, build, settings, workload } = component;
  if (isEmulator(workload.image))
    return workload.restartPolicy === null ? `${name} runs ${workload.image}, which is an emulator` : undefined;
  if (!canHoldCode(technologyOfImage(workload.image)) || isSupportName(name)) return undefined;
  const stages = [service.get("build", "target").text ?? "", nameOf(build?.dockerfile ?? "")];
  const mode = settings.find((one) => MODE_SETTING.test(one.name) && /^(dev|development|test)$/i.test(one.value ?? ""));
  if (mountsItsSource(component, files)) return `${name} runs from a mount of the source`;
  if (DEVELOPMENT_COMMAND.test(workload.command.join(" "))) return `${name} is started in development mode`;
  if (stages.some((stage) => DEVELOPMENT_WORD.test(stage))) return `${name} is built for development`;
  // An example `.env` holds a developer's values, whoever uses the file.
  return mode && /\.ya?ml$/.test(mode.citation.file) ? `${name} has ${mode.name} set to ${mode.value}` : undefined;
}

/** What shows that a Compose project is for development, when its name does not say. */
export function developmentSign(
  main: string,
  services: Value,
  components: readonly Component[],
  files: Files,
): Development | undefined {
  const lines = files.text(main).split("\n");
  const header = lines.slice(
    0,
    Math.max(
      0,
      lines.findIndex((line) => /^["']?(services|include)\b/.test(line)),
    ),
  );
  const disclaimer = header.findIndex((line) => line.startsWith("#") && DISCLAIMER.test(line));
  if (disclaimer >= 0)
    return { reason: "it says that it is not for production", citation: { file: main, line: disclaimer + 1 } };
  for (const component of components.filter(({ isOptional }) => !isOptional)) {
    const reason = signIn(component, services.get(component.name), files);
    if (reason) return { reason, citation: component.workload.citation };
  }
  return undefined;
}
