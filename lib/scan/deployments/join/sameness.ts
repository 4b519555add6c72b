import { remembered } from "@/lib/model/collections";
import { isStoreKind } from "@/lib/model/graph";
import { plain, stemOf, stemWordsOf } from "../catalog/names";
import { isRelational, technologyNamed, technologyOfImage } from "../catalog/technologies";
import type { Component } from "../reader";
import { addressesIn } from "./addresses";
import type { Entry, Member } from "./entry";
import { imageNameOf } from "./origins";

/** Products of which a system often runs several that have nothing to do with each other. */
const MANY_OF_A_KIND = /^(nginx|httpd|dapr|exporter|admin-ui|utility|telemetry-agent)$/;
const STORE_WORD = /^(db|database|data|store|cache|queue|broker|master|primary|cluster|dev|test|local)$/;

/** What two descriptions of one component may share, from the surest sign down. */
export const IDENTITIES: readonly ((member: Member) => string[])[] = [
  ({ component }) => [plain(component.name)],
  // A chart for a new major version often adds its number to every name.
  ({ component, folder }) => (folder === null ? [] : [`${folder} ${stemOf(component.name.replace(/\d+/g, ""))}`]),
  ({ folder }) => (folder === null ? [] : [folder]),
  // Of several processes that are built from one folder, the port tells which is meant.
  ({ component, folder }) => (folder === null ? [] : component.workload.ports.map(({ port }) => `${folder} ${port}`)),
  ({ component }) => [component.name, ...component.hosts].map(stemOf),
  ({ component: { workload }, technology }) => (!technology && workload.image?.includes("/") ? [workload.image] : []),
  ({ technology }) => (technology && !MANY_OF_A_KIND.test(technology.id) ? [technology.id] : []),
  ({ technology }) => (isRelational(technology?.id) ? ["relational"] : []),
];

export function canBeSame(member: Member, entry: Entry): boolean {
  const { technology, folder } = member;
  if (folder !== null && entry.folder !== null) return folder === entry.folder;
  if (technology && entry.technology)
    return (
      (technology.id === entry.technology || mayReplace(member, entry)) &&
      !entry.members.some((other) => areOwnedApart(member, other))
    );
  const isStore = (technology?.kind ?? entry.kind) !== "service";
  return !(isStore && (folder ?? entry.folder) !== null);
}

/** A rival deployment's database is the same store on another engine, unless it runs the first engine too. */
function mayReplace({ technology, deployment }: Member, entry: Entry): boolean {
  const runsFirstEngine = deployment.components.some(
    (other) => (other.technology ?? technologyOfImage(other.workload.image)?.id) === entry.technology,
  );
  const sharesAProgram = ({ deployment: other }: Member): boolean =>
    deployment.components.some(
      (left) =>
        !technologyOfImage(left.workload.image) &&
        !left.technology &&
        other.components.some((right) => runAlike(left, right)),
    );
  return (
    isRelational(technology?.id) &&
    isRelational(entry.technology) &&
    !runsFirstEngine &&
    entry.members.some(sharesAProgram)
  );
}

function runAlike(left: Component, right: Component): boolean {
  return (
    stemOf(left.name) === stemOf(right.name) || (imageNameOf(left) !== "" && imageNameOf(left) === imageNameOf(right))
  );
}

/** `orders-db` and `users-db`, each in its service's own Compose file, are two databases. */
function areOwnedApart(left: Member, right: Member): boolean {
  const [leftOwner, rightOwner] = [ownerOf(left), ownerOf(right)];
  return (
    left.deployment.platform === right.deployment.platform &&
    Boolean(leftOwner && rightOwner) &&
    leftOwner !== rightOwner
  );
}

/** Whether a store's name says only what it is, and not whose: `postgres10`, `maria`, `redis-test`. */
function isNamedForProduct(member: Member): boolean {
  const word = ownerOf(member).replace(/\d+$/, "");
  return imageNameOf(member.component).startsWith(word) || technologyNamed(word) !== null;
}

/** A developer's file may run many engines and versions to try the code on. Nothing in it picks one of them. */
export function isForTrying(member: Member): boolean {
  const { component, deployment, technology } = member;
  const isPicked = ({ workload, settings }: Component): boolean =>
    workload.waitsFor.includes(component.name) ||
    settings.some(({ value }) => addressesIn(value ?? "").some(({ host }) => component.hosts.includes(host)));
  return (
    deployment.platform === "compose" &&
    deployment.development !== undefined &&
    isStoreKind(technology?.kind) &&
    isNamedForProduct(member) &&
    !deployment.components.some((other) => !technologyOfImage(other.workload.image) && isPicked(other))
  );
}

const owners = new WeakMap<Member, string>();

function ownerOf(member: Member): string {
  return remembered(owners, member, () =>
    stemWordsOf(member.component.name)
      .filter(
        (word) =>
          !STORE_WORD.test(word) &&
          !technologyNamed(word.replace(/(d|db)$/, "")) &&
          !technologyOfImage(word.replace(/d$/, "")) &&
          !technologyNamed(word) &&
          !technologyNamed(`${word}s`),
      )
      .join(""),
  );
}
