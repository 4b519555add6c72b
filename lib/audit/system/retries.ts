import type { RetryPolicy } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import type { System } from "./system";
import type { Use } from "./uses";

const filesOfWork = new WeakMap<System, Set<string>>();

function filesOn({ reach }: Use): string[] {
  return reach.path.map(({ citation }) => citation.file);
}

/** A call lists the retries of all its paths. One that lies on the path of other work does not repeat it on this one. */
export function retriesOn(system: System, use: Use): RetryPolicy[] {
  const { call, entry } = use;
  if (entry === null || call.retries.every(({ origin }) => origin !== "code")) return call.retries;
  const ofWork = remembered(
    filesOfWork,
    system,
    () => new Set(system.uses.filter((other) => system.isWork(other.entry)).flatMap(filesOn)),
  );
  const isElsewhere = (file: string): boolean =>
    !filesOn(use).includes(file) &&
    file !== call.client?.file &&
    (ofWork.has(file) || system.usesOf([call.id]).some((other) => filesOn(other).includes(file)));
  return call.retries.filter(({ citation }) => !citation || !isElsewhere(citation.file));
}
