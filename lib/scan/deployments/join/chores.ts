import { isStoreKind } from "@/lib/model/graph";
import { CHORE_NAME, wordsIn } from "@/lib/model/name-hints";
import { technologyOfImage } from "../catalog/technologies";
import type { Component } from "../reader";

function whatRuns({ build, workload: { image } }: Component): string {
  return technologyOfImage(image)?.id ?? JSON.stringify(build ?? image);
}

function isNamedAsChore({ name, workload }: Component): boolean {
  return workload.ports.length === 0 && CHORE_NAME.test(wordsIn(name).join(" "));
}

/** Finds the rest of one deployment's chores, by their names. A chore with a store's image is only a client of it. */
export function markChores(components: readonly Component[]): void {
  for (const component of components) {
    const { image, type } = component.workload;
    const hasTwin = (): boolean =>
      components.some((other) => !isNamedAsChore(other) && whatRuns(other) === whatRuns(component));
    const isStore = isStoreKind(technologyOfImage(image)?.kind);
    if ((isStore && type === "CronJob") || ((image ?? component.build) && isNamedAsChore(component) && hasTwin()))
      component.isChore = true;
    if (component.isChore && isStore) component.technology = "utility";
  }
}
